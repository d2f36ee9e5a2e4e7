// DetourCrowd in the same hall: agents at random spots make for the nearest exit, and are removed there.
// Reads "agents side seconds step pillar_size", then the pillars' and the exits' positions along a wall,
// each list after its length. Prints the CPU microseconds of an update for each agent in it.

#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>

#include <cmath>
#include <ctime>
#include <iostream>
#include <random>
#include <vector>

namespace {

constexpr float kRadius = 0.2f;
constexpr float kCell = 0.05f;
constexpr unsigned short kNone = 0xffff;

std::vector<float> readList() {
    size_t count = 0;
    std::cin >> count;
    std::vector<float> list(count);
    for (float& value : list) std::cin >> value;
    return list;
}

// One rectangle for each cell of the grid that the pillars' sides make, which is as few as a baker would give.
bool buildMesh(dtNavMesh& mesh, float side, const std::vector<float>& pillars, float pillarSize) {
    std::vector<float> lines{kRadius};
    for (float at : pillars) lines.insert(lines.end(), {at - pillarSize / 2 - kRadius, at + pillarSize / 2 + kRadius});
    lines.push_back(side - kRadius);
    const int cells = static_cast<int>(lines.size()) - 1;

    std::vector<unsigned short> vertices, polygons, ids(cells * cells, kNone);
    for (float z : lines)
        for (float x : lines)
            for (float value : {x, 0.0f, z}) vertices.push_back(std::lround(value / kCell));
    unsigned short count = 0;
    for (int cell = 0; cell < cells * cells; ++cell)
        if (cell % cells % 2 == 0 || cell / cells % 2 == 0) ids[cell] = count++;
    const auto id = [&](int x, int z) { return x < 0 || z < 0 || x >= cells || z >= cells ? kNone : ids[z * cells + x]; };
    const auto corner = [&](int x, int z) { return static_cast<unsigned short>(z * (cells + 1) + x); };
    for (int z = 0; z < cells; ++z)
        for (int x = 0; x < cells; ++x)
            if (id(x, z) != kNone)
                polygons.insert(polygons.end(), {corner(x, z), corner(x, z + 1), corner(x + 1, z + 1), corner(x + 1, z),
                                                 id(x - 1, z), id(x, z + 1), id(x + 1, z), id(x, z - 1)});
    const std::vector<unsigned short> flags(count, 1);
    const std::vector<unsigned char> areas(count, 0);

    dtNavMeshCreateParams params{};
    params.verts = vertices.data();
    params.vertCount = static_cast<int>(vertices.size() / 3);
    params.polys = polygons.data();
    params.polyFlags = flags.data();
    params.polyAreas = areas.data();
    params.polyCount = count;
    params.nvp = 4;
    params.bmax[0] = params.bmax[2] = side;
    params.bmax[1] = params.walkableHeight = 2;
    params.walkableRadius = params.walkableClimb = kRadius;
    params.cs = params.ch = kCell;
    params.buildBvTree = true;
    unsigned char* data = nullptr;
    int size = 0;
    return dtCreateNavMeshData(&params, &data, &size) && dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA));
}

// As the library's own demo sets them.
dtCrowdAgentParams walker() {
    dtCrowdAgentParams params{};
    params.radius = kRadius;
    params.height = 1.8f;
    params.maxAcceleration = 8;
    params.maxSpeed = 1.34f;
    params.collisionQueryRange = 12 * kRadius;
    params.pathOptimizationRange = 30 * kRadius;
    params.separationWeight = 2;
    params.updateFlags =
        DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
    return params;
}

void sendToNearestExit(dtCrowd& crowd, int agent, float side, const std::vector<float>& exits) {
    const float* at = crowd.getAgent(agent)->npos;
    float best[3] = {1e9f, 0, 1e9f};
    const auto offer = [&](float x, float z) {
        if (std::hypot(x - at[0], z - at[2]) < std::hypot(best[0] - at[0], best[2] - at[2])) best[0] = x, best[2] = z;
    };
    for (float along : exits)
        for (float wall : {kRadius, side - kRadius}) offer(along, wall), offer(wall, along);
    dtPolyRef polygon = 0;
    float target[3];
    crowd.getNavMeshQuery()->findNearestPoly(best, crowd.getQueryExtents(), crowd.getFilter(0), &polygon, target);
    crowd.requestMoveTarget(agent, polygon, target);
}

}  // namespace

int main() {
    int agents = 0;
    float side = 0, seconds = 0, step = 0, pillarSize = 0;
    std::cin >> agents >> side >> seconds >> step >> pillarSize;
    const std::vector<float> pillars = readList(), exits = readList();
    dtNavMesh mesh;
    dtCrowd crowd;
    if (!std::cin || !buildMesh(mesh, side, pillars, pillarSize) || !crowd.init(agents, 3 * kRadius, &mesh)) return 1;

    std::mt19937 random(1);
    std::uniform_real_distribution<float> anywhere(kRadius, side - kRadius);
    const dtCrowdAgentParams params = walker();
    for (int index = 0; index < agents; ++index) {
        const float at[3] = {anywhere(random), 0, anywhere(random)};
        sendToNearestExit(crowd, crowd.addAgent(at, &params), side, exits);
    }

    double cpu = 0, agentSteps = 0, speeds = 0;
    for (long steps = std::lround(seconds / step); steps > 0; --steps) {
        const std::clock_t before = std::clock();
        crowd.update(step, nullptr);
        cpu += static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
        for (int index = 0; index < agents; ++index) {
            const dtCrowdAgent& agent = *crowd.getAgent(index);
            if (!agent.active) continue;
            agentSteps += 1;
            speeds += std::hypot(agent.vel[0], agent.vel[2]);
            if (std::hypot(agent.npos[0] - agent.targetPos[0], agent.npos[2] - agent.targetPos[2]) < 1) crowd.removeAgent(index);
        }
    }
    // A crowd that stood still would say nothing of the cost of steering.
    if (speeds / agentSteps < 0.5) return 2;
    std::cout << 1e6 * cpu / agentSteps << '\n';
}
