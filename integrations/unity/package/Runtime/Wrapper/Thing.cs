#nullable enable

using System;
using Callboard.Interop;

namespace Callboard
{
    /// <summary>A place, a gate, a prop, a hazard or an actor of one run. The default stands for none.</summary>
    public readonly struct Thing : IEquatable<Thing>
    {
        internal readonly CbThing Raw;

        internal Thing(CbThing raw) => Raw = raw;

        /// <summary>Things are numbered densely from 0, so this can index an array of your own.</summary>
        public int Index => (int)Raw.index;

        /// <summary>Whether it stands for none.</summary>
        public bool IsNone => Raw.generation == 0;

        /// <summary>Whether they stand for the same.</summary>
        public static bool operator ==(Thing left, Thing right) => left.Equals(right);

        /// <summary>Whether they do not.</summary>
        public static bool operator !=(Thing left, Thing right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Thing other) => Raw.index == other.Raw.index && Raw.generation == other.Raw.generation;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Thing other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Index;

        /// <inheritdoc/>
        public override string ToString() => IsNone ? "no thing" : $"thing {Index}";
    }

    /// <summary>A thing or an actor, as it really is now.</summary>
    public readonly struct ThingInfo
    {
        internal unsafe ThingInfo(in CbThingInfo raw, Vocabulary words)
        {
            (Thing, IsActor, KindCode) = (new Thing(raw.thing), raw.is_actor != 0, raw.kind_code);
            (Name, Kind) = (words.Word(raw.name), words.Word(raw.kind));
            Position = raw.has_position != 0 ? new Vec3(raw.position) : (Vec3?)null;
        }

        /// <summary>Which.</summary>
        public Thing Thing { get; }

        /// <summary>As the plan or the cast gives it.</summary>
        public string Name { get; }

        /// <summary>Its most particular kind.</summary>
        public string Kind { get; }

        /// <summary>That kind's, as <c>callboard constants</c> writes it.</summary>
        public uint KindCode { get; }

        /// <summary>Whether it has a body and a mind.</summary>
        public bool IsActor { get; }

        /// <summary>Of a place or a gate, near its middle. Null if it is nowhere in particular.</summary>
        public Vec3? Position { get; }
    }
}
