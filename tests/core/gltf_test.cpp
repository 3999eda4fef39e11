#include "core/base/ascii.h"
#include "core/io/meshes/mesh_reader.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

namespace hitscope::test {

class GltfTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    template <class Number>
    static std::string bytesOf(std::initializer_list<Number> numbers) {
        return {reinterpret_cast<const char*>(std::data(numbers)), numbers.size() * sizeof(Number)};
    }
    static std::string corners() { return bytesOf<float>({0, 0, 0, 1, 0, 0, 0, 1, 0}); }

    // A file whose one buffer holds `bytes`. Each part stands in place of the usual one.
    std::string write(const std::string& bytes, std::map<std::string, std::string> parts,
                      const std::string& uri = "a.bin", const std::string& bufferName = "a.bin") {
        scratch_.write(bufferName, bytes);
        const std::string size = std::to_string(bytes.size());
        parts.insert({{"asset", R"({"version":"2.0"})"},
                      {"scenes", R"([{"nodes":[0]}])"},
                      {"nodes", R"([{"mesh":0}])"},
                      {"meshes", R"([{"primitives":[{"attributes":{"POSITION":0}}]}])"},
                      {"accessors", R"([{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}])"},
                      {"bufferViews", R"([{"buffer":0,"byteLength":)" + size + "}]"},
                      {"buffers", R"([{"uri":")" + uri + R"(","byteLength":)" + size + "}]"}});
        std::string text = "\xEF\xBB\xBF{\"scene\":0";
        for (const auto& [key, value] : parts) {
            text.append(",\r\n\"").append(key).append("\":").append(value);
        }
        return scratch_.write("model.GLTF", text + "}");
    }

    static Triangle at(const Vec3& a, const Vec3& b, const Vec3& c) { return {{a, b, c}}; }

private Q_SLOTS:
    void nodeTransformsAreAppliedInDoubles() {
        const auto mesh = readMesh(write(corners(), {{"nodes", R"([{"translation":[5400000.2,0,0],"children":[1,2]},
            {"mesh":0,"scale":[2,2,2]},{"mesh":0,"scale":[-1,1,1]}])"}}));
        QVERIFY(mesh->triangle(0) == at({5400000.2, 0, 0}, {5400002.2, 0, 0}, {5400000.2, 2, 0}));
        QVERIFY(mesh->triangle(1).normal() == Vec3::UnitZ()); // Mirrored, and still facing out.
    }

    void quantizedPositionsAreUnpacked() {
        const std::string shorts = bytesOf<std::int16_t>({0, 0, 0, 9, 32767, 0, 0, 9, 0, -32768, 0, 9});
        for (const bool normalized : {false, true}) {
            const auto mesh = readMesh(
                write(shorts,
                      {{"extensionsRequired", R"(["KHR_mesh_quantization","KHR_texture_transform"])"},
                       {"bufferViews", R"([{"buffer":0,"byteLength":24,"byteStride":8}])"},
                       {"accessors",
                        std::string(R"([{"bufferView":0,"componentType":5122,"count":3,"type":"VEC3","normalized":)") +
                            (normalized ? "true}]" : "false}]")}}));
            QVERIFY(mesh->triangle(0) ==
                    (normalized ? at({0, 0, 0}, {1, 0, 0}, {0, -1, 0}) : at({0, 0, 0}, {32767, 0, 0}, {0, -32768, 0})));
        }
    }

    void eachInstanceIsPlaced() {
        const auto mesh = readMesh(write(
            corners() + bytesOf<float>({100, 0, 0, 200, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0}),
            {{"nodes",
              R"([{"mesh":0,"translation":[0,0,7],"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":1,"ROTATION":2}}}}])"},
             {"accessors", R"([{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"},
                {"bufferView":0,"byteOffset":36,"componentType":5126,"count":2,"type":"VEC3"},
                {"bufferView":0,"byteOffset":60,"componentType":5126,"count":2,"type":"VEC4"}])"}}));
        QCOMPARE(mesh->size(), 2U);
        QVERIFY(mesh->triangle(0) == at({100, 0, 7}, {101, 0, 7}, {100, 1, 7}));
        QVERIFY(mesh->triangle(1) == at({200, 0, 7}, {199, 0, 7}, {200, -1, 7}));
    }

    void sparseItemsReplaceThoseOfTheView() {
        const auto mesh = readMesh(
            write(corners() + bytesOf<std::uint32_t>({2}) + bytesOf<float>({4, 5, 6}),
                  {{"accessors", R"([{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3","sparse":{"count":1,
            "indices":{"bufferView":0,"byteOffset":36,"componentType":5125},"values":{"bufferView":0,"byteOffset":40}}}])"}}));
        QVERIFY(mesh->triangle(0) == at({0, 0, 0}, {1, 0, 0}, {4, 5, 6}));
    }

    void aBufferIsFoundHoweverItsNameIsWrittenAndAPictureIsNotNeeded() {
        for (const auto& [uri, name] : {std::pair("my%2Bmesh.bin", "my+mesh.bin"),
                                        {"a+b.bin", "a+b.bin"},
                                        {"c%20d.bin", "c d.bin"},
                                        {"loud.bin", "LOUD.BIN"}}) {
            QCOMPARE(readMesh(write(corners(), {{"images", R"([{"uri":"gone.png"}])"}}, uri, name))->size(), 1U);
        }
    }

    void aBufferMayBeLongerThanStated() {
        const std::string path = write(corners(), {});
        scratch_.write("a.bin", corners() + "padding!");
        scratch_.write("plain.gltf", withoutByteOrderMark(scratch_.read("model.GLTF")));
        for (const std::string& file : {path, scratch_.path("plain.gltf")}) {
            QVERIFY(readMesh(file)->triangle(0) == at({0, 0, 0}, {1, 0, 0}, {0, 1, 0}));
        }
    }

    void whatCannotBeHonoredIsNamed() {
        const auto refusal = [&](const std::map<std::string, std::string>& parts, const std::string& uri = "a.bin") {
            return refusalOf([&] { return readMesh(write(corners(), parts, uri)); });
        };
        VERIFY_CONTAINS(refusal({}, "gone.bin"), "gone.bin");
        VERIFY_CONTAINS(refusal({{"extensionsRequired", R"(["EXT_meshopt_compression"])"}}), "EXT_meshopt_compression");
        VERIFY_CONTAINS(refusal({{"nodes", R"([{"mesh":0,"children":[0]}])"}}), "its own descendant");
        VERIFY_CONTAINS(refusal({{"nodes", R"([{"mesh":3}])"}}), "there is no mesh 3");
        VERIFY_CONTAINS(refusal({{"accessors", R"([{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"}])"}}),
                        "too short");
    }
};

REGISTER_SUITE(GltfTest);

} // namespace hitscope::test

#include "gltf_test.moc"
