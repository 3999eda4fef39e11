#include "core/io/meshes/gltf_accessor.h"

#include "core/base/input_error.h"
#include "core/io/meshes/soup.h"

#include <fmt/format.h>

#include <cstring>

namespace hitscope {
namespace {

struct PackedNumbers {
    int bufferView;
    std::size_t offset;
    int componentType;
    std::size_t items;
    std::size_t width;
    bool normalized = false; // Whole numbers stand for fractions of their type's greatest.
};

template <class Component>
std::vector<double> unpackAs(const tinygltf::Model& model, const PackedNumbers& packed) {
    const tinygltf::BufferView& view = named(model.bufferViews, packed.bufferView, "buffer view");
    const std::vector<unsigned char>& bytes = named(model.buffers, view.buffer, "buffer").data;
    const std::size_t itemSize = packed.width * sizeof(Component);
    const std::size_t stride = view.byteStride != 0 ? view.byteStride : itemSize;
    if (view.byteOffset > bytes.size() || view.byteLength > bytes.size() - view.byteOffset ||
        packed.offset > view.byteLength ||
        packed.offset + packed.items * stride + itemSize > view.byteLength + stride) {
        throw InputError(fmt::format("buffer view {} is too short for it", packed.bufferView));
    }
    std::vector<double> numbers(packed.items * packed.width);
    const unsigned char* first = bytes.data() + view.byteOffset + packed.offset;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        Component value{};
        std::memcpy(&value, first + i / packed.width * stride + i % packed.width * sizeof value, sizeof value);
        numbers[i] = value;
        if (packed.normalized && std::is_integral_v<Component>) {
            numbers[i] = std::max(numbers[i] / std::numeric_limits<Component>::max(), -1.0);
        }
    }
    return numbers;
}

std::vector<double> unpackNumbers(const tinygltf::Model& model, const PackedNumbers& packed) {
    switch (packed.componentType) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return unpackAs<std::int8_t>(model, packed);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return unpackAs<std::uint8_t>(model, packed);
    case TINYGLTF_COMPONENT_TYPE_SHORT: return unpackAs<std::int16_t>(model, packed);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return unpackAs<std::uint16_t>(model, packed);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return unpackAs<std::uint32_t>(model, packed);
    case TINYGLTF_COMPONENT_TYPE_FLOAT: return unpackAs<float>(model, packed);
    default: throw InputError(fmt::format("its component type {} is unknown", packed.componentType));
    }
}

// A sparse accessor lists the items that differ from its buffer view's, or from zero.
void applySparseItems(const tinygltf::Model& model, const tinygltf::Accessor& accessor, std::size_t width,
                      std::vector<double>& numbers) {
    const auto& sparse = accessor.sparse;
    const std::size_t count = std::min<std::size_t>(sparse.count, accessor.count);
    const auto offsetOf = [](const auto& part) { return static_cast<std::size_t>(part.byteOffset); };
    const std::vector<double> items = unpackNumbers(
        model, {sparse.indices.bufferView, offsetOf(sparse.indices), sparse.indices.componentType, count, 1});
    const std::vector<double> values =
        unpackNumbers(model, {sparse.values.bufferView, offsetOf(sparse.values), accessor.componentType, count, width,
                              accessor.normalized});
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t item = wholeIndex(items[i]);
        if (item >= accessor.count) {
            throw InputError(fmt::format("it replaces item {}, which does not exist", item));
        }
        std::copy_n(&values[i * width], width, &numbers[item * width]);
    }
}

} // namespace

void failForIndex(std::string_view what, int index) {
    throw InputError(fmt::format("there is no {} {}", what, index));
}

std::vector<double> readAccessor(const tinygltf::Model& model, int index, std::size_t width) {
    const tinygltf::Accessor& accessor = named(model.accessors, index, "accessor");
    return atPlace(fmt::format("accessor {}", index), [&] {
        if (tinygltf::GetNumComponentsInType(accessor.type) != static_cast<int>(width)) {
            throw InputError(fmt::format("its items should have {} numbers each", width));
        }
        checkMeshSize(0, accessor.count);
        std::vector<double> numbers =
            accessor.bufferView < 0
                ? std::vector<double>(accessor.count * width)
                : unpackNumbers(model, {accessor.bufferView, accessor.byteOffset, accessor.componentType,
                                        accessor.count, width, accessor.normalized});
        if (accessor.sparse.isSparse) {
            applySparseItems(model, accessor, width, numbers);
        }
        return numbers;
    });
}

} // namespace hitscope
