// The bytes of a stored NavMesh. docs/formats/navmesh-format.md describes them.

#include <wits/nav/navmesh.hpp>

#include "core/checksum.hpp"
#include "nav/mesh/navmesh_data.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

namespace wits {
namespace {

struct StoredMeshHeader {
    std::array<char, 8> magic{'W', 'I', 'T', 'S', 'M', 'E', 'S', 'H'};
    std::uint32_t version = 1;
    std::uint32_t checksum = 0; ///< Of all that follows.

    static constexpr std::size_t size = 16;
    void fields(Archive& archive) { archive(magic, version, checksum); }
};

} // namespace

std::vector<std::byte> NavMesh::store() const {
    Bytes body;
    write_state(data_->polygons->source(), body);
    Bytes header;
    write_state(StoredMeshHeader{.checksum = detail::checksum_of(body)}, header);
    std::vector<std::byte> stored(header.begin(), header.end());
    stored.insert(stored.end(), body.begin(), body.end());
    return stored;
}

Result<NavMesh> NavMesh::load(std::span<const std::byte> stored) {
    const StoredMeshHeader expected;
    StoredMeshHeader header;
    if (stored.size() < StoredMeshHeader::size ||
        !read_state(header, stored.first(StoredMeshHeader::size)) ||
        header.magic != expected.magic) {
        return Error::literal(ErrorCode::bad_data,
                              "this is not a stored navmesh; give the bytes of NavMesh::store()");
    }
    if (header.version != expected.version) {
        return Error(
            ErrorCode::bad_data,
            fmt::format("the navmesh has format version {}, and this wits reads version {}",
                        header.version, expected.version));
    }
    const std::span<const std::byte> body = stored.subspan(StoredMeshHeader::size);
    detail::MeshSource source;
    if (detail::checksum_of(body) != header.checksum || !read_state(source, body) ||
        source.up > last_enumerator(source.up)) {
        return Error::literal(ErrorCode::bad_data,
                              "the stored navmesh is damaged or cut short; read and write its file "
                              "in binary mode");
    }
    return from_source(std::move(source), {});
}

} // namespace wits
