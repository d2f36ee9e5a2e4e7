// Detour's findPath and findStraightPath on a mesh, with its polygons merged up to six vertices as Recast would.
// Reads the vertices, the polygons and the queries, each list after its length. A polygon has an area, and a query
// has weights for some areas, of which 0 closes one. Prints the mean CPU microseconds of a query, then each path's
// points, or none where it did not arrive. Finding the ends' polygons and setting up the filters are not timed.

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>
#include <iostream>
#include <map>
#include <vector>

namespace {

constexpr int kMostVertices = 6;
constexpr int kLongestPath = 8192;
constexpr unsigned short kNone = 0xffff;

using Point = std::array<float, 2>;
struct Polygon : std::vector<int> {
    int area = 0;
};
using Owners = std::map<std::pair<int, int>, int>;

unsigned short flagOf(int area) { return 1 << std::min(area, 15); }

Owners ownersOf(const std::vector<Polygon>& polygons) {
    Owners owners;
    for (size_t index = 0; index < polygons.size(); ++index)
        for (size_t at = 0, count = polygons[index].size(); at < count; ++at)
            owners[{polygons[index][at], polygons[index][(at + 1) % count]}] = static_cast<int>(index);
    return owners;
}

bool isConvex(const Polygon& polygon, const std::vector<Point>& points) {
    for (size_t at = 0, count = polygon.size(); at < count; ++at) {
        const Point &a = points[polygon[at]], &b = points[polygon[(at + 1) % count]], &c = points[polygon[(at + 2) % count]];
        if (double(b[0] - a[0]) * (c[1] - a[1]) < double(b[1] - a[1]) * (c[0] - a[0])) return false;
    }
    return true;
}

// Across the longest edges first.
void merge(std::vector<Polygon>& polygons, const std::vector<Point>& points) {
    Owners owners = ownersOf(polygons);
    std::vector<std::pair<int, int>> edges;
    for (const auto& [edge, owner] : owners)
        if (edge.first < edge.second && owners.count({edge.second, edge.first})) edges.push_back(edge);
    const auto length = [&](auto edge) {
        return std::hypot(points[edge.first][0] - points[edge.second][0], points[edge.first][1] - points[edge.second][1]);
    };
    std::stable_sort(edges.begin(), edges.end(), [&](auto a, auto b) { return length(a) > length(b); });
    for (const auto& [from, to] : edges) {
        const int keep = owners[{from, to}], drop = owners[{to, from}];
        Polygon merged;
        merged.area = polygons[keep].area;
        for (const auto& [index, start] : {std::pair{keep, to}, {drop, from}}) {
            Polygon part = polygons[index];
            std::rotate(part.begin(), std::find(part.begin(), part.end(), start), part.end());
            merged.insert(merged.end(), part.begin(), part.end() - 1);
        }
        if (keep == drop || polygons[drop].area != merged.area) continue;
        if (merged.size() > kMostVertices || !isConvex(merged, points)) continue;
        for (size_t at = 0; at < merged.size(); ++at) owners[{merged[at], merged[(at + 1) % merged.size()]}] = keep;
        polygons[keep] = merged;
        polygons[drop].clear();
    }
    polygons.erase(std::remove_if(polygons.begin(), polygons.end(), [](auto& own) { return own.empty(); }), polygons.end());
}

bool build(dtNavMesh& mesh, const std::vector<Point>& points, std::vector<Polygon> polygons) {
    float reach = 0;
    for (const Point& point : points) reach = std::max({reach, std::abs(point[0]), std::abs(point[1])});
    reach = std::exp2(std::ceil(std::log2(reach + 1)));
    const float cell = reach / 32768;
    std::vector<unsigned short> vertices, sides;
    for (const Point& point : points)
        for (float value : {point[0] + reach, 0.0f, point[1] + reach}) vertices.push_back(std::lround(value / cell));

    for (Polygon& polygon : polygons) std::reverse(polygon.begin(), polygon.end());
    const Owners owners = ownersOf(polygons);
    for (const Polygon& polygon : polygons) {
        const size_t first = sides.size();
        sides.resize(first + 2 * kMostVertices, kNone);
        for (size_t at = 0; at < polygon.size(); ++at) {
            sides[first + at] = polygon[at];
            const auto beyond = owners.find({polygon[(at + 1) % polygon.size()], polygon[at]});
            if (beyond != owners.end()) sides[first + kMostVertices + at] = beyond->second;
        }
    }
    std::vector<unsigned short> flags;
    std::vector<unsigned char> areas;
    for (const Polygon& polygon : polygons) {
        flags.push_back(flagOf(polygon.area));
        areas.push_back(polygon.area);
    }

    dtNavMeshCreateParams params{};
    params.verts = vertices.data();
    params.vertCount = static_cast<int>(points.size());
    params.polys = sides.data();
    params.polyFlags = flags.data();
    params.polyAreas = areas.data();
    params.polyCount = static_cast<int>(polygons.size());
    params.nvp = kMostVertices;
    params.bmin[0] = params.bmin[2] = -reach;
    params.bmax[0] = params.bmax[2] = reach;
    params.bmax[1] = params.walkableHeight = params.walkableClimb = 1;
    params.cs = params.ch = cell;
    params.buildBvTree = true;
    unsigned char* data = nullptr;
    int size = 0;
    return dtCreateNavMeshData(&params, &data, &size) && dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA));
}

// Detour holds six vertices a polygon at most.
std::vector<Polygon> readPolygons() {
    std::vector<Polygon> polygons;
    size_t count = 0, sides = 0;
    for (std::cin >> count; count-- > 0 && std::cin >> sides;) {
        Polygon polygon;
        polygon.resize(sides);
        std::cin >> polygon.area;
        for (int& vertex : polygon) std::cin >> vertex;
        while (polygon.size() > kMostVertices) {
            polygons.push_back(polygon);
            polygons.back().resize(kMostVertices);
            polygon.erase(polygon.begin() + 1, polygon.begin() + kMostVertices - 1);
        }
        polygons.push_back(polygon);
    }
    return polygons;
}

}  // namespace

int main() {
    size_t count = 0;
    std::cin >> count;
    std::vector<Point> points(count);
    for (Point& point : points) std::cin >> point[0] >> point[1];
    std::vector<Polygon> polygons = readPolygons();
    merge(polygons, points);
    dtNavMesh mesh;
    dtNavMeshQuery query;
    if (!build(mesh, points, polygons) || dtStatusFailed(query.init(&mesh, 65535))) return 1;

    struct End {
        float at[3] = {0, 0, 0};
        dtPolyRef polygon = 0;
    };
    std::cin >> count;
    std::vector<End> ends(2 * count);
    std::vector<dtQueryFilter> filters(count);
    for (size_t index = 0; index < count; ++index) {
        dtQueryFilter& filter = filters[index];
        for (End* end : {&ends[2 * index], &ends[2 * index + 1]}) {
            const float extents[3] = {0.1f, 1, 0.1f};
            std::cin >> end->at[0] >> end->at[2];
            query.findNearestPoly(end->at, extents, &filter, &end->polygon, nullptr);
        }
        int weights = 0, area = 0;
        float weight = 0;
        for (std::cin >> weights; weights-- > 0 && std::cin >> area >> weight;)
            weight > 0 ? filter.setAreaCost(area, weight) : filter.setExcludeFlags(filter.getExcludeFlags() | flagOf(area));
    }

    std::vector<dtPolyRef> corridor(kLongestPath);
    std::vector<float> corners(3 * kLongestPath), paths;
    std::vector<int> turns(count);
    paths.reserve(300 * count);
    const std::clock_t before = std::clock();
    for (size_t index = 0; index < count; ++index) {
        const End &from = ends[2 * index], &to = ends[2 * index + 1];
        int crossed = 0;
        query.findPath(from.polygon, to.polygon, from.at, to.at, &filters[index], corridor.data(), &crossed, kLongestPath);
        if (crossed == 0 || corridor[crossed - 1] != to.polygon) continue;
        query.findStraightPath(from.at, to.at, corridor.data(), crossed, corners.data(), nullptr, nullptr, &turns[index], kLongestPath);
        paths.insert(paths.end(), corners.begin(), corners.begin() + 3 * turns[index]);
    }
    std::cout << 1e6 * (std::clock() - before) / CLOCKS_PER_SEC / count << '\n';
    const float* point = paths.data();
    for (int left : turns) {
        for (; left-- > 0; point += 3) std::cout << point[0] << ' ' << point[2] << ' ';
        std::cout << '\n';
    }
}
