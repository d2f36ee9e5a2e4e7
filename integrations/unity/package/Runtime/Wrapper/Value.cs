#nullable enable

using System;
using System.Globalization;
using Callboard.Interop;

namespace Callboard
{
    /// <summary>
    /// The value of a quality, an argument of an action, or the answer to a query. The default is nothing.
    /// </summary>
    public readonly struct Value
    {
        private readonly Thing[]? things;

        private Value(ValueKind kind, bool flag = false, float number = 0, string? text = null, Thing thing = default)
        {
            (Kind, Flag, Number, Text, Thing, things) = (kind, flag, number, text, thing, null);
        }

        internal unsafe Value(in CbValue raw, Vocabulary words)
            : this(raw.type, raw.flag != 0, raw.number, words.Optional(raw.text), new Thing(raw.thing))
        {
            things = new ReadOnlySpan<Thing>(raw.things, (int)raw.thing_count).ToArray();
        }

        /// <summary>Which of the others holds it. The rest are false, 0, null or empty.</summary>
        public ValueKind Kind { get; }

        /// <summary>Yes or no.</summary>
        public bool Flag { get; }

        /// <summary>In metres, seconds and their like, whatever the game's units.</summary>
        public float Number { get; }

        /// <summary>Text, or one of a quality's choices.</summary>
        public string? Text { get; }

        /// <summary>Another thing.</summary>
        public Thing Thing { get; }

        /// <summary>Any number of them, in answer to a query.</summary>
        public ReadOnlySpan<Thing> Things => things;

        /// <summary>A flag.</summary>
        public static implicit operator Value(bool flag) => new Value(ValueKind.Flag, flag: flag);

        /// <summary>A number.</summary>
        public static implicit operator Value(float number) => new Value(ValueKind.Number, number: number);

        /// <summary>Text; or nothing, for null.</summary>
        public static implicit operator Value(string? text) =>
            text == null ? default : new Value(ValueKind.Text, text: text);

        /// <summary>A thing; or nothing, for none.</summary>
        public static implicit operator Value(Thing thing) =>
            thing.IsNone ? default : new Value(ValueKind.Thing, thing: thing);

        /// <inheritdoc/>
        public override string ToString() => Kind switch
        {
            ValueKind.Flag => Flag ? "yes" : "no",
            ValueKind.Number => Number.ToString(CultureInfo.InvariantCulture),
            ValueKind.Text => Text!,
            ValueKind.Thing => Thing.ToString(),
            ValueKind.Things => string.Join(", ", things!),
            _ => "nothing",
        };
    }
}
