#nullable enable

using System;
using Callboard.Interop;

namespace Callboard
{
    /// <summary>An actor starts or cancels an action. A cancellation has only a ticket and an actor.</summary>
    public readonly struct Request
    {
        private readonly ReadOnlyMemory<Value> args;

        internal unsafe Request(in CbRequest raw, Vocabulary words, Store<Value> values)
        {
            (Type, Ticket, Actor, NeedsAnswer) = (raw.type, raw.ticket, new Thing(raw.actor), raw.needs_answer != 0);
            (Action, ActionCode, DurationSeconds) = (words.Word(raw.action), raw.action_code, raw.duration_s);
            var copy = values.Take((int)raw.arg_count);
            for (var i = 0; i < copy.Length; i++)
            {
                copy.Span[i] = new Value(raw.args[i], words);
            }
            args = copy;
        }

        /// <summary>Which of the two.</summary>
        public RequestType Type { get; }

        /// <summary>It holds until it is answered or cancelled, or there is a reset.</summary>
        public ulong Ticket { get; }

        /// <summary>Who does it.</summary>
        public Thing Actor { get; }

        /// <summary>Its phrase in lower case, with _ for each slot: "close _".</summary>
        public string Action { get; }

        /// <summary>That phrase's, as <c>callboard constants</c> writes it.</summary>
        public uint ActionCode { get; }

        /// <summary>What is in the slots. The next frame writes over it.</summary>
        public ReadOnlySpan<Value> Args => args.Span;

        /// <summary>How long the scenario says that it takes.</summary>
        public float DurationSeconds { get; }

        /// <summary>
        /// Answer with <see cref="Run.Done"/> or <see cref="Run.Fail"/>. If it is false, just animate it.
        /// </summary>
        public bool NeedsAnswer { get; }
    }
}
