#include "core/io/meshes/mesh_reader.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"
#include "tests/support/surfaces.h"

#include <QDirIterator>

namespace hitscope::test {

class MeshFilesTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    static constexpr auto plyHeader =
        "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\nelement face "
        "1\nproperty list uchar int vertex_indices\nend_header\n";

private Q_SLOTS:
    void eachFormatGivesTheSameTriangle() {
        const Triangle expected{{Vec3(0, 0, 0), Vec3(2, 0, 0), Vec3(0, 3, 0.5)}};
        const std::string obj = "v 0 0 0\nv 2 0 0\nv 0 3 0.5\nf 1 2 3\n";
        const std::string stl = "solid s\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 0 3 "
                                "0.5\nendloop\nendfacet\nendsolid s\n";
        const std::string ply = std::string(plyHeader) + "0 0 0\n2 0 0\n0 3 0.5\n3 0 1 2\n";
        QVERIFY(readMesh(scratch_.write("binary.STL", binaryStl(Mesh::ofTriangles({expected}))))->triangle(0) ==
                expected);
        for (const auto& [name, text] : {std::pair("a.obj", obj), {"a.stl", stl}, {"a.ply", ply}}) {
            const std::string windows = QString::fromStdString(text).replace("\n", "\r\n").toStdString();
            for (const std::string& variant :
                 {text, windows, "\xEF\xBB\xBF" + windows, text + "\n\n", text.substr(0, text.size() - 1)}) {
                QVERIFY2(readMesh(scratch_.write(name, variant))->triangle(0) == expected, variant.c_str());
            }
        }
    }

    void nodeTransformsAreApplied() {
        const std::array<float, 9> corners{0, 0, 0, 1, 0, 0, 0, 1, 0};
        scratch_.write("corners.bin", std::string_view(std::bit_cast<std::array<char, sizeof corners>>(corners).data(),
                                                       sizeof corners));
        const auto mesh =
            readMesh(scratch_.write("nodes.gltf", R"({"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0]}],
            "nodes":[{"translation":[10,0,0],"children":[1,2]},{"mesh":0,"scale":[2,2,2]},{"mesh":0,"scale":[-1,1,1]}],
            "meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],"buffers":[{"uri":"corners.bin","byteLength":36}],"bufferViews":[{"buffer":0,"byteLength":36}],
            "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}]})"));
        QVERIFY(mesh->triangle(0) == (Triangle{{Vec3(10, 0, 0), Vec3(12, 0, 0), Vec3(10, 2, 0)}}));
        QVERIFY(mesh->triangle(1).normal() == Vec3::UnitZ()); // Mirrored, and still facing out.
    }

    void badMeshesAreRefusedWithACause() {
        for (const auto& [name, text, cause] : std::initializer_list<std::tuple<const char*, std::string, const char*>>{
                 {"a.obj", "", "empty"},
                 {"a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2\n", "no triangles"},
                 {"a.obj", "v 0 0 nan\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "not finite"},
                 {"a.ply", std::string(plyHeader) + "0 0 0\n2 0 0\n0 3 0\n3 0 1 7\n", "vertex 7"},
                 {"a.ply", "ply\nformat ascii 1.0\nelement vertex 4000000000\nend_header\n", "promises"},
                 {"a.stl", "not a mesh at all", "cannot read"},
                 {"a.stl",
                  "solid s\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 0 3 "
                  "0.5\nendloop\nendfacet\n",
                  "cut off"},
                 {"a.stl", binaryStl(heightField(2, rollingHeight)).substr(0, 300), "promises 8 triangles"},
                 {"a.ply", std::string(plyHeader) + "0 0 0\n2 0 0\n0 3 0\n", "cut off"},
                 {"a.fbx", "x", "must be"}}) {
            const QString message =
                refusalOf([&, name = name, &text = text] { return readMesh(scratch_.write(name, text)); });
            VERIFY_CONTAINS(message, name);
            VERIFY_CONTAINS(message, cause);
        }
    }

    void assimpsModelsOpenOrAreRefused() {
        int opened = 0;
        for (QDirIterator files("/usr/share/assimp/models", {"*.obj", "*.stl", "*.ply", "*.gltf", "*.glb"}, QDir::Files,
                                QDirIterator::Subdirectories);
             files.hasNext();) {
            const QString path = files.next();
            const QString message = refusalOf([&] { opened += readMesh(path.toStdString())->size() > 0 ? 1 : 0; });
            QVERIFY2(message.isEmpty() || (message.startsWith(path) && message.size() > path.size() + 12),
                     qPrintable(message));
        }
        QVERIFY(opened > 60);
    }

    void loadingReportsProgressAndCanBeStopped() {
        const std::string path = scratch_.write("hills.stl", binaryStl(heightField(20, rollingHeight)));
        double furthest = 0;
        QCOMPARE(
            readMesh(path, {.progress = [&](double fraction) { furthest = std::max(furthest, fraction); }})->size(),
            800U);
        QVERIFY(furthest > 0.5);
        const std::stop_source stop;
        stop.request_stop();
        VERIFY_CONTAINS(refusalOf([&] { return readMesh(path, {stop.get_token()}); }), "canceled");
    }
};

REGISTER_SUITE(MeshFilesTest);

} // namespace hitscope::test

#include "mesh_files_test.moc"
