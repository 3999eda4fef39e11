/* Drops a tilted box on a triangle, one pose a frame, and logs what ODE says of each.
 *
 *     cc -DHITSCOPE_CAPTURE ode_example.c -lode -lm -o ode_example && ./ode_example pairs.jsonl
 *     hitscope pairs.jsonl */
#include "hitscope_capture.h"

#include <ode/ode.h>

enum { frame_count = 200, max_contacts = 8 };

int main(int argc, char** argv) {
    static const double vertices[3][3] = {{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}};
    static const dTriIndex indices[3] = {0, 1, 2};
    static const double half_extents[3] = {0.5, 0.4, 0.3};
    if (argc != 2) {
        fputs("usage: ode_example CAPTURE.jsonl\n", stderr);
        return 2;
    }
    (void)argv; /* Unused when capturing is off. */

    dInitODE2(0);
    dAllocateODEDataForThread(dAllocateMaskAll);
    dTriMeshDataID data = dGeomTriMeshDataCreate();
    dGeomTriMeshDataBuildDouble(data, vertices, sizeof vertices[0], 3, indices, 3, sizeof indices);
    dGeomID mesh = dCreateTriMesh(NULL, data, NULL, NULL, NULL);
    dGeomID box = dCreateBox(NULL, 2 * half_extents[0], 2 * half_extents[1], 2 * half_extents[2]);

    for (int frame = 0; frame < frame_count; ++frame) {
        const double center[3] = {0.006 * frame, 0, 0.6 - 0.002 * frame};
        dQuaternion rotation;
        dQFromAxisAndAngle(rotation, 1, 2, 0.5, 0.01 * frame);
        dGeomSetPosition(box, center[0], center[1], center[2]);
        dGeomSetQuaternion(box, rotation);

        dContactGeom contacts[max_contacts];
        const int count = dCollide(box, mesh, max_contacts, contacts, sizeof contacts[0]);
        const dContactGeom* deepest = contacts;
        for (int i = 1; i < count; ++i) {
            deepest = contacts[i].depth > deepest->depth ? contacts + i : deepest;
        }
        HITSCOPE_LOG_POINTS(argv[1], frame, "ODE", center, half_extents, HITSCOPE_WXYZ(rotation), vertices[0],
                            vertices[1], vertices[2], count > 0, deepest->normal, deepest->depth, count,
                            contacts[hitscope_i].pos);
    }

    dGeomDestroy(box);
    dGeomDestroy(mesh);
    dGeomTriMeshDataDestroy(data);
    dCloseODE();
    return 0;
}
