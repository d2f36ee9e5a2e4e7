#nullable enable

using System;
using Callboard.Interop;
using static Callboard.Interop.Native;

namespace Callboard
{
    /// <summary>An answer to "why?" or "why not?".</summary>
    public readonly struct Explanation
    {
        internal unsafe Explanation(in CbExplanation raw) =>
            (Summary, Text) = (Vocabulary.Copy(raw.summary), Vocabulary.Copy(raw.text));

        /// <summary>One sentence.</summary>
        public string Summary { get; }

        /// <summary>
        /// That, and then an outline of the actor's goals, with where each is written and what it believed.
        /// </summary>
        public string Text { get; }

        /// <inheritdoc/>
        public override string ToString() => Summary;
    }

    // Taking over actors' bodies and actions, telling them what to do, and asking them why.
    public sealed unsafe partial class Run
    {
        /// <summary>Whether you move this one body, whatever the options said of them all.</summary>
        public void HostMoves(Thing actor, bool isHostMoved) =>
            Check(cb_actor_host_moves(Handle, actor.Raw, Arguments.Flag(isHostMoved)));

        /// <summary>
        /// Whether you perform this one action, such as "close _", whatever the options said of them all.
        /// </summary>
        public void HostPerforms(string action, bool isPerformed)
        {
            using var args = Arguments.Begin();
            Check(cb_run_host_performs(Handle, args.Text(action), Arguments.Flag(isPerformed)));
        }

        /// <summary>The action has been carried out. Its effects follow, if its needs are still met.</summary>
        public void Done(ulong ticket) => Check(cb_ticket_done(Handle, ticket));

        /// <summary>It could not be carried out, for a reason that the actor will give when it is asked why.</summary>
        public void Fail(ulong ticket, string reason)
        {
            using var args = Arguments.Begin();
            Check(cb_ticket_failed(Handle, ticket, args.Text(reason)));
        }

        /// <summary>
        /// Gives an order in English to a name, several, a kind, a role or "everyone"; or to null, if the order says.
        /// </summary>
        public void Order(string? whom, string text)
        {
            using var args = Arguments.Begin();
            Check(cb_run_order(Handle, args.Text(whom), args.Text(text)));
        }

        /// <summary>
        /// It acts as the model or the role of this name, whatever its own rules say; or as "usual" again.
        /// </summary>
        public void Cast(Thing actor, string casting)
        {
            using var args = Arguments.Begin();
            Check(cb_actor_cast(Handle, actor.Raw, args.Text(casting)));
        }

        /// <summary>
        /// Whether a player decides for it, by <see cref="Pursue"/>. It still perceives, finds its way and queues.
        /// </summary>
        public void Play(Thing actor, bool isPlayed) =>
            Check(cb_actor_play(Handle, actor.Raw, Arguments.Flag(isPlayed)));

        /// <summary>Its player chooses a goal, such as "evacuate _" or "go to _", and what is in the slots.</summary>
        public void Pursue(Thing actor, string goal, params Value[] slots)
        {
            using var args = Arguments.Begin();
            var copy = args.Array<CbValue>(slots.Length);
            for (var i = 0; i < slots.Length; i++)
            {
                copy[i] = args.Value(slots[i]);
            }
            Check(cb_actor_pursue(Handle, actor.Raw, args.Text(goal), copy, (uint)slots.Length));
        }

        /// <summary>
        /// Until the next such call, this sense of the actor has these things, beside any that it finds for itself.
        /// </summary>
        public void Perceive(Thing actor, Sense sense, ReadOnlySpan<Thing> things)
        {
            using var args = Arguments.Begin();
            Check(cb_actor_perceive(Handle, actor.Raw, sense, args.Things(things), (uint)things.Length));
        }

        /// <summary>Why it is doing what it is now.</summary>
        public Explanation Why(Thing actor)
        {
            CbExplanation why;
            Check(cb_actor_why(Handle, actor.Raw, (uint)sizeof(CbExplanation), &why));
            return Keep(new Explanation(why));
        }

        /// <summary>Why it is not doing something, such as "evacuate Mr Rossi".</summary>
        public Explanation WhyNot(Thing actor, string deed)
        {
            using var args = Arguments.Begin();
            CbExplanation why;
            Check(cb_actor_why_not(Handle, actor.Raw, args.Text(deed), (uint)sizeof(CbExplanation), &why));
            return Keep(new Explanation(why));
        }

        /// <summary>
        /// All that it believes of other things, beyond what it knew beforehand, each with where it came from.
        /// </summary>
        public string[] GetBeliefs(Thing actor)
        {
            byte** beliefs;
            uint count;
            Check(cb_actor_beliefs(Handle, actor.Raw, &beliefs, &count));
            return Keep(Vocabulary.Copy(beliefs, count));
        }
    }
}
