#pragma once

#include "core/map/map.h"

#include <map>

// Makes maps and writes them in each format, sharing no code with the readers.
namespace hitscope::test {

class MapBuilder {
public:
    SectorId sector(double floor, double ceiling);
    // A second line between the same points, the other way, becomes the first one's back.
    LinedefId line(Point2 from, Point2 to, SectorId front, SectorId back = noSector);
    // Clockwise, so that fronts face in.
    void polygon(const std::vector<Point2>& corners, SectorId inside, SectorId outside = noSector);
    SectorId room(const Rect& area, double floor = 0, double ceiling = 128, SectorId outside = noSector);
    ThingId thing(int type, Point2 position, Appearance appears = {});

    Map map{.name = "MAP01"};

private:
    VertexId vertex(Point2 position);

    std::map<Point2, VertexId> vertices_;
    std::map<std::pair<VertexId, VertexId>, LinedefId> lines_;
};

// Rooms 128 square in a row from the origin along +X. Their floors are 0, 16, 32, 96 and 96; the last is 40 high.
// There is a player start in the first and an imp in the second.
Map stairsMap();
// A square of rooms with pillars, at uneven heights: about 6 linedefs a room.
Map cityMap(int roomsOnASide);

using Lumps = std::vector<std::pair<std::string, std::string>>;
Lumps lumpsOf(const Map& map, MapFormat format);
std::string wadOf(const Lumps& lumps);
void writeZip(const std::string& path, const Lumps& members);

} // namespace hitscope::test
