#include "core/base/ascii.h"
#include "core/io/meshes/mesh_reader.h"
#include "tests/support/dice.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"
#include "tests/support/surfaces.h"

#include <QDirIterator>
#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <span>

namespace hitscope::test {

class MeshFilesTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    static constexpr auto plyHeader =
        "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\nelement face "
        "1\nproperty list uchar int vertex_indices\nend_header\n";

    static double areaOf(const Mesh& mesh) {
        double area = 0;
        for (TriangleId id = 0; id < mesh.size(); ++id) {
            area += mesh.triangle(id).edge(0).cross(mesh.triangle(id).edge(1)).norm() / 2;
        }
        return area;
    }

    static TriangleId trianglesIn(const std::string& obj) {
        TriangleId count = 0;
        for (const QString& line : QString::fromStdString(obj).split('\n')) {
            const QStringList words = line.simplified().split(' ');
            count += words[0] == "f" && words.size() > 3 ? words.size() - 3 : 0;
        }
        return count;
    }

private Q_SLOTS:
    void eachFormatGivesTheSameTriangle() {
        const Triangle expected{{Vec3(0, 0, 0), Vec3(2, 0, 0), Vec3(0, 3, 0.5)}};
        const std::string obj = "v 0 0 0\nv 2 0 0\nv 0 3 0.5\nf 1 2 3\n";
        const std::string stl = "solid s\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 0 3 "
                                "0.5\nendloop\nendfacet\nendsolid s\n";
        const std::string ply = std::string(plyHeader) + "0 0 0\n2 0 0\n0 3 0.5\n3 0 1 2\n";
        QVERIFY(readMesh(scratch_.write("binary.STL", binaryStl(Mesh::ofTriangles({expected}))))->triangle(0) ==
                expected);
        for (const auto& [name, text] : {std::pair("a.obj", obj),
                                         {"a.stl", stl},
                                         {"a.ply", ply},
                                         {"a.off", "OFF\n# mine\n3 1 0\n0 0 0\n2 0 0\n0 3 0.5\n3 0 1 2\n"}}) {
            const std::string windows = QString::fromStdString(text).replace("\n", "\r\n").toStdString();
            for (const std::string& variant : {text, windows, "\xEF\xBB\xBF" + windows, upperCase(text),
                                               "\n" + QString::fromStdString(text).replace("\n", "\n\n").toStdString(),
                                               text.substr(0, text.size() - 1)}) {
                QVERIFY2(readMesh(scratch_.write(name, variant))->triangle(0) == expected, variant.c_str());
            }
        }
    }

    void textKeepsEveryDigit() {
        Dice dice(1);
        for (int trial = 0; trial < 50; ++trial) {
            Triangle far = dice.triangle(10);
            std::array<std::string, 3> v;
            for (int i = 0; i < 3; ++i) {
                far[i] += Vec3(500'000, 5'400'000, 0);
                v[i] = fmt::format("{} {} {}\n", far[i].x(), far[i].y(), far[i].z());
            }
            for (const auto& [name, text] : {std::pair("a.obj", objText(Mesh::ofTriangles({far}))),
                                             {"a.ply", plyHeader + v[0] + v[1] + v[2] + "3 0 1 2"},
                                             {"a.off", "OFF\n3 1 0\n" + v[0] + v[1] + v[2] + "3 0 1 2"},
                                             {"a.stl", "solid\nfacet\nouter loop\nvertex " + v[0] + "vertex " + v[1] +
                                                           "vertex " + v[2] + "endloop\nendfacet\nendsolid"}}) {
                QVERIFY2(readMesh(scratch_.write(name, text))->triangle(0) == far, name);
            }
        }
    }

    void anObjIsReadAsPeopleWriteIt() {
        const auto mesh = readMesh(
            scratch_.write("a.obj", "mtllib gone.mtl\nv .5 0 -5 # first\n\tv\t-5. 0 +5\nv 1e0 2 3 1 0 0\nvt 0 0\n"
                                    "usemtl a\nl 1 2\n  f 1/1\t2/1 3/1 # 4\nf -1//1 \\\n -2//1 -3//1\nzzz 1\n"));
        QCOMPARE(mesh->size(), 2U);
        QVERIFY(mesh->triangle(0) == (Triangle{{Vec3(0.5, 0, -5), Vec3(-5, 0, 5), Vec3(1, 2, 3)}}));
        QVERIFY(mesh->triangle(1)[0] == Vec3(1, 2, 3) && mesh->triangle(1)[2] == Vec3(0.5, 0, -5));
    }

    void whatHasNoBearingOnTheShapeIsPassedOver() {
        const std::string ply =
            "ply\rformat ascii 1.0\relement vertex 3\rproperty int64 id\rproperty float x\rproperty float y\rproperty "
            "float z\r"
            "property float nx\relement face 2\rproperty list uchar int vertex_indices\r  end_header\r"
            "7 0 0 0 nan\r8 1 0 0 nan 5\r9 0 1 0 nan\r3 0 1 2 0\r3 2 1 0 0\r";
        for (const auto& [name, text] : {std::pair<const char*, std::string>("a.ply", ply),
                                         {"a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv nan nan nan\nf\\\n 1 2 3\nf 3 2 1"},
                                         {"a.off", "OFF3 2 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n3 2 1 0\n"}}) {
            const auto mesh = readMesh(scratch_.write(name, text));
            QVERIFY2(mesh->size() == 2 && areaOf(*mesh) == 1 && mesh->triangle(1)[0] == Vec3::UnitY(), name);
        }
    }

    void aConcaveFaceFarAwayKeepsItsShape() {
        std::string obj;
        for (const auto& [x, y] : {std::pair(0, 0), {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}}) {
            obj += fmt::format("v {} {} 0\n", 5e8 + x, 5e8 + y);
        }
        const auto mesh = readMesh(scratch_.write("u.obj", obj + "f 1 2 3 4 5 6 7 8\n"));
        QVERIFY(mesh->size() == 6 && areaOf(*mesh) == 7);
    }

    void binaryPlyMayStartWithALineEndAndHoldAnyType() {
        const auto plyOf = [&]<class Coordinate, class Index>(const char* coordinate, const char* index, Coordinate x,
                                                              Index) {
            const std::array<Coordinate, 9> corners{x, 0, 0, 1, 0, 0, 0, 1, 0};
            const std::array<Index, 3> face{0, 1, 2};
            const std::string header = fmt::format(
                "ply\r\ncomment first\r\nformat binary_little_endian 1.0\r\nelement vertex 3\r\nproperty {0} "
                "x\r\nproperty {0} y\r\n"
                "property {0} z\r\n\r\nelement face 1\r\nproperty list uchar {1} vertex_index\r\nend_header\n",
                coordinate, index);
            const std::string bytes = header + std::string(reinterpret_cast<const char*>(&corners), sizeof corners) +
                                      '\3' + std::string(reinterpret_cast<const char*>(&face), sizeof face);
            return readMesh(scratch_.write("a.ply", bytes))->triangle(0) ==
                   Triangle{{Vec3(x, 0, 0), Vec3(1, 0, 0), Vec3(0, 1, 0)}};
        };
        QVERIFY(plyOf("float", "int", std::bit_cast<float>(0xC0A0000AU), 0));
        QVERIFY(plyOf("double", "uint", 5400000.2, 0U));
        QVERIFY(plyOf("short", "ushort", std::int16_t{10}, std::uint16_t{}));
    }

    void aBinaryStlMayBePaddedOrStartWithSolid() {
        const std::string stl = binaryStl(heightField(2, rollingHeight)).replace(0, 6, "solid ");
        for (const std::string& padding : {std::string("\r\n"), std::string(512, '\0')}) {
            QCOMPARE(readMesh(scratch_.write("a.stl", stl + padding))->size(), 8U);
        }
        // What could be more triangles is not dropped.
        VERIFY_CONTAINS(refusalOf([&] { return readMesh(scratch_.write("a.stl", stl + stl.substr(84))); }),
                        "promises 8");
    }

    void formatsThatAssimpWritesAreReadBack() {
        const auto exported = [&](const char* format, const char* name, const std::string& obj) {
            Assimp::Importer importer;
            Assimp::Exporter().Export(importer.ReadFile(scratch_.write("source.obj", obj), 0), format,
                                      scratch_.path(name));
            return scratch_.path(name);
        };
        const Mesh ground = heightField(4, rollingHeight);
        for (const auto& [format, name] : {std::pair("collada", "a.DAE"), {"3ds", "a.3ds"}, {"glb2", "a.glb"}}) {
            VERIFY_NEAR(areaOf(*readMesh(exported(format, name, objText(ground)))), areaOf(ground), 1e-4);
        }
        QCOMPARE(readMesh("/usr/share/assimp/models/FBX/box.fbx")->size(), 12U);
        const std::string far = "v 5400000 0 0\nv 5400010 0 0\nv 5400000 10 0\nf 1 2 3\n";
        VERIFY_CONTAINS(refusalOf([&] { return readMesh(exported("collada", "far.dae", far)); }), "read in floats");
    }

    void badMeshesAreRefusedWithACause() {
        for (const auto& [name, text, cause] : std::initializer_list<std::tuple<const char*, std::string, const char*>>{
                 {"a.obj", "", "empty"},
                 {"a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2\n", "no triangles"},
                 {"a.obj", "v 0 0 nan\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "not finite"},
                 {"a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nf 1 2 99999999999\n", "line 5: a face"},
                 {"a.obj", "v 0 0 0\n\nv 1,5 0 0\nv 0 1 0\nf 1 2 3", "line 3"},
                 {"a.obj", "v 0 0 0\nv 1 0 0\nf 0 1 2\nv 0 1 0\n", "line 3: a face"},
                 {"a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 4\n", "line 4: vertex 4 does not exist"},
                 {"a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nv 1 1", "line 5"},
                 {"a.off", "OFF\n2000000000 1 0\n0 0 0\n", "promises"},
                 {"a.ply", std::string(plyHeader) + "0 0 0\n2 0 0\n0 3 0\n3 0 1 7\n", "vertex 7"},
                 {"a.ply", "ply\nformat ascii 1.0\nelement vertex 4000000000\nend_header\n", "promises"},
                 {"a.stl", "not a mesh at all", "cannot read"},
                 {"a.stl",
                  "solid s\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 0 3 "
                  "0.5\nendloop\nendfacet\n",
                  "cut off"},
                 {"a.stl", binaryStl(heightField(2, rollingHeight)).substr(0, 300), "promises 8 triangles"},
                 {"a.ply", std::string(plyHeader) + "0 0 0\n2 0 0\n0 3 0\n", "cut off"},
                 {"a.fbx", "x", "cannot read"},
                 {"a.blend", "x", "must end in"}}) {
            const QString message =
                refusalOf([&, name = name, &text = text] { return readMesh(scratch_.write(name, text)); });
            VERIFY_CONTAINS(message, name);
            VERIFY_CONTAINS(message, cause);
        }
    }

    void assimpsModelsOpenOrAreRefused() {
        int opened = 0;
        for (QDirIterator files("/usr/share/assimp/models",
                                {"*.obj", "*.stl", "*.ply", "*.gltf", "*.glb", "*.off", "*.3ds", "*.dae"}, QDir::Files,
                                QDirIterator::Subdirectories);
             files.hasNext();) {
            const QString path = files.next();
            const QString message = refusalOf([&] { opened += readMesh(path.toStdString())->size() > 0 ? 1 : 0; });
            QVERIFY2(message.isEmpty() || (message.startsWith(path) && message.size() > path.size() + 12),
                     qPrintable(message));
        }
        QVERIFY(opened > 60);
    }

    // Scenes name triangles by number, so these must not change with the reader.
    void sampleObjsOpenAloneWithAssimpsTriangles() {
        int compared = 0;
        for (const QFileInfo& file : QDir("/usr/share/assimp/models/OBJ").entryInfoList({"*.obj"})) {
            Assimp::Importer importer;
            const aiScene* scene = importer.ReadFile(file.filePath().toStdString(), aiProcess_Triangulate);
            std::vector<Vec3> corners;
            for (const aiMesh* part :
                 scene != nullptr ? std::span(scene->mMeshes, scene->mNumMeshes) : std::span<aiMesh*>()) {
                for (const aiFace& face : std::span(part->mFaces, part->mNumFaces)) {
                    for (const unsigned id : std::span(face.mIndices, face.mNumIndices == 3 ? 3 : 0)) {
                        corners.emplace_back(part->mVertices[id].x, part->mVertices[id].y, part->mVertices[id].z);
                    }
                }
            }
            if (corners.empty()) {
                continue;
            }
            QFile::copy(file.filePath(), scratch_.path(file.fileName().toStdString()).c_str());
            const auto mesh = readMesh(scratch_.path(file.fileName().toStdString()));
            QCOMPARE(mesh->size(), trianglesIn(scratch_.read(file.fileName().toStdString())));
            // Some versions of Assimp leave out parts of a face that crosses itself.
            if (3 * std::size_t{mesh->size()} != corners.size()) {
                continue;
            }
            for (std::size_t i = 0; i < corners.size(); ++i) {
                QVERIFY2((mesh->triangle(i / 3)[i % 3] - corners[i]).norm() <= 1e-5 * (1 + corners[i].norm()),
                         qPrintable(file.fileName()));
            }
            ++compared;
        }
        QVERIFY(compared >= 15);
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
