#nullable enable

using System;
using Callboard.Interop;

namespace Callboard
{
    /// <summary>
    /// A point or a direction in the game's axes. In Unity it converts to and from a Vector3 by itself.
    /// </summary>
    public readonly partial struct Vec3
    {
        /// <summary>From its parts.</summary>
        public Vec3(float x, float y, float z) => (X, Y, Z) = (x, y, z);

        internal Vec3(in CbVec3 raw) : this((float)raw.x, (float)raw.y, (float)raw.z) { }

        internal Vec3(in CbVec3f raw) : this(raw.x, raw.y, raw.z) { }

        /// <summary>In Unity, the plan's east.</summary>
        public float X { get; }

        /// <summary>In Unity, up.</summary>
        public float Y { get; }

        /// <summary>In Unity, the plan's north.</summary>
        public float Z { get; }

        internal CbVec3 Raw => new CbVec3 { x = X, y = Y, z = Z };

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    /// <summary>
    /// Part of a level. Its corners are in the order of the engine's front faces: in Unity, clockwise.
    /// </summary>
    public readonly struct Triangle
    {
        /// <summary>From its corners.</summary>
        public Triangle(Vec3 a, Vec3 b, Vec3 c) => (A, B, C) = (a, b, c);

        internal Vec3 A { get; }

        internal Vec3 B { get; }

        internal Vec3 C { get; }
    }

    /// <summary>One for debug drawing.</summary>
    public readonly struct Line
    {
        internal Line(in CbLine raw) => (From, To) = (new Vec3(raw.from), new Vec3(raw.to));

        /// <summary>One end.</summary>
        public Vec3 From { get; }

        /// <summary>The other.</summary>
        public Vec3 To { get; }
    }

    /// <summary>The game's axes. Unless they are changed they are Unity's, with a unit to the metre.</summary>
    public sealed class Axes
    {
        /// <summary>Whose directions, units and winding.</summary>
        public Engine Engine { get; set; } = Engine.Unity;

        /// <summary>0 for the engine's own.</summary>
        public double UnitsPerMetre { get; set; }

        /// <summary>
        /// The point of the plan, in its metres, that is at the engine's zero. Set it for a plan in a national grid.
        /// </summary>
        public (double X, double Y, double Z) Origin { get; set; }

        internal CbAxes Raw => new CbAxes
        {
            engine = Engine,
            units_per_m = UnitsPerMetre,
            origin = new CbVec3 { x = Origin.X, y = Origin.Y, z = Origin.Z },
        };
    }
}
