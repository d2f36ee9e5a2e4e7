#nullable enable

using System;
using System.Text;
using Callboard.Interop;

namespace Callboard
{
    /// <summary>One thing that happened.</summary>
    public readonly struct RunEvent
    {
        private readonly ReadOnlyMemory<char> text;

        internal unsafe RunEvent(in CbEvent raw, Vocabulary words, Store<char> letters)
        {
            (Time, Actor, Target, IsNotable) =
                (raw.time_s, new Thing(raw.actor), new Thing(raw.target), raw.is_notable != 0);
            (Kind, Words) = (words.Word(raw.kind), words.Optional(raw.words));
            var bytes = Vocabulary.Bytes(raw.text);
            var room = letters.Take(bytes.Length);
            text = room[..(bytes.IsEmpty ? 0 : Encoding.UTF8.GetChars(bytes, room.Span))];
        }

        /// <summary>In simulated seconds.</summary>
        public double Time { get; }

        /// <summary>Its type in an events file, such as "goal_started".</summary>
        public string Kind { get; }

        /// <summary>Who did it, or to whom it happened; or none.</summary>
        public Thing Actor { get; }

        /// <summary>The first other thing that it is about; or none.</summary>
        public Thing Target { get; }

        /// <summary>A sentence, such as "Kim sees smoke in Room 4". The next frame writes over it.</summary>
        public ReadOnlySpan<char> Text => text.Span;

        /// <summary>What was said, if the kind is "said".</summary>
        public string? Words { get; }

        /// <summary>Whether it belongs in the story of the run.</summary>
        public bool IsNotable { get; }

        /// <summary>Its <see cref="Text"/>, to keep.</summary>
        public override string ToString() => text.ToString();
    }
}
