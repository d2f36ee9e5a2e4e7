#nullable enable

using System;
using Callboard.Interop;
using static Callboard.Interop.Native;

namespace Callboard
{
    /// <summary>
    /// A game's own level. It takes the place of a scenario's plan; and of its cast, if it has any actors.
    /// Faults in it are reported when a <see cref="Scenario"/> is loaded on it.
    /// </summary>
    public sealed unsafe class Level : NativeObject
    {
        private readonly CbLevel handle;

        /// <summary>
        /// An empty one. Its triangles are solids, which are baked, unless they are the engine's own navigation mesh.
        /// </summary>
        public Level(Axes? axes = null, bool isNavigationMesh = false)
        {
            CbLevelDef def;
            CbLevel made;
            Check(cb_level_def_init((uint)sizeof(CbLevelDef), &def));
            (def.axes, def.is_navigation_mesh) = ((axes ?? new Axes()).Raw, Arguments.Flag(isNavigationMesh));
            Check(cb_level_create(&def, &made));
            handle = made;
        }

        internal CbLevel Handle => Open(handle);

        private protected override bool IsMade => handle.generation != 0;

        /// <summary>The highest step and the steepest slope that can be walked.</summary>
        public void SetWalker(float stepMetres, float slopeDegrees) =>
            Check(cb_level_set_walker(Handle, stepMetres, slopeDegrees));

        /// <summary>Floors, walls and whatever else is solid; or the navigation mesh.</summary>
        public void AddTriangles(ReadOnlySpan<Triangle> triangles)
        {
            using var args = Arguments.Begin();
            Check(cb_level_add_triangles(Handle, args.Triangles(triangles), (uint)triangles.Length));
        }

        /// <summary>
        /// One point is a prop; two are a Door, an Exit or a Link; more are the outline of a Room, a Zone or a Refuge.
        /// An Exit goes across the floor, with some metres of floor beyond it.
        /// </summary>
        public void AddFeature(
            string kind, string name, ReadOnlySpan<Vec3> points, params (string Name, string Value)[] qualities)
        {
            using var args = Arguments.Begin();
            var copy = args.Array<CbVec3>(points.Length);
            for (var i = 0; i < points.Length; i++)
            {
                copy[i] = points[i].Raw;
            }
            Check(cb_level_add_feature(
                Handle, args.Text(kind), args.Text(name), copy, (uint)points.Length,
                args.Pairs(qualities), (uint)qualities.Length));
        }

        /// <summary>The columns are those of a cast, such as "role" and "speed".</summary>
        public void AddActor(string kind, string name, Vec3 at, params (string Name, string Value)[] columns)
        {
            using var args = Arguments.Begin();
            Check(cb_level_add_actor(
                Handle, args.Text(kind), args.Text(name), at.Raw, args.Pairs(columns), (uint)columns.Length));
        }

        private protected override void Destroy() => cb_level_destroy(handle);
    }
}
