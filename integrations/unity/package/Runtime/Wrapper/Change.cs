#nullable enable

using Callboard.Interop;

namespace Callboard
{
    /// <summary>A thing is new, has moved or gone, or has a quality that is now otherwise.</summary>
    public readonly struct Change
    {
        internal unsafe Change(in CbChange raw, Vocabulary words)
        {
            (Type, Thing, IsActor, KindCode) = (raw.type, new Thing(raw.thing), raw.is_actor != 0, raw.kind_code);
            (Name, Kind, Position) = (words.Word(raw.name), words.Word(raw.kind), new Vec3(raw.position));
            (Quality, Value) = (words.Word(raw.quality), new Value(raw.value, words));
        }

        /// <summary>Which of those.</summary>
        public ChangeType Type { get; }

        /// <summary>Which thing.</summary>
        public Thing Thing { get; }

        /// <summary>The thing's.</summary>
        public string Name { get; }

        /// <summary>The thing's most particular kind.</summary>
        public string Kind { get; }

        /// <summary>That kind's, as <c>callboard constants</c> writes it.</summary>
        public uint KindCode { get; }

        /// <summary>Whether the thing has a body and a mind.</summary>
        public bool IsActor { get; }

        /// <summary>Where it has moved to.</summary>
        public Vec3 Position { get; }

        /// <summary>The quality's name, such as "open".</summary>
        public string Quality { get; }

        /// <summary>What the quality now is.</summary>
        public Value Value { get; }
    }
}
