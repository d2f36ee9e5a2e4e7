#nullable enable

using System;
using Callboard.Interop;
using static Callboard.Interop.Native;

namespace Callboard
{
    // A frame is copied into arrays that are used again, so no span can outlive the library's memory.
    public sealed unsafe partial class Run
    {
        private readonly Store<ActorPose> poses = new Store<ActorPose>();
        private readonly Store<Request> requests = new Store<Request>();
        private readonly Store<RunEvent> events = new Store<RunEvent>();
        private readonly Store<Change> changes = new Store<Change>();
        private readonly Store<Value> values = new Store<Value>();
        private readonly Store<char> letters = new Store<char>();
        private CbFrame frame;

        /// <summary>The simulated seconds that the last frame shows.</summary>
        public double Time => frame.time_s;

        /// <summary>How the main script ended. A run can be advanced beyond that.</summary>
        public Outcome Outcome => frame.outcome;

        /// <summary>
        /// Time has jumped: the start, a load, or the trainer's rewind. Drop all tickets. The changes have every thing
        /// and quality afresh, the requests every action under way, and every pose is placed.
        /// </summary>
        public bool IsReset => frame.is_reset != 0;

        /// <summary>
        /// False while the trainer reviews the past. Moves and answers are then ignored, and other inputs refused.
        /// </summary>
        public bool IsLive => frame.is_live != 0;

        /// <summary>
        /// One for each actor. Each keeps its index until a reset. The next frame writes over this and the next three.
        /// </summary>
        public ReadOnlySpan<ActorPose> Poses => poses.Items;

        /// <summary>Those of the last frame. A cancellation comes before the start of whatever replaces it.</summary>
        public ReadOnlySpan<Request> Requests => requests.Items;

        /// <summary>Those of the last frame, in order.</summary>
        public ReadOnlySpan<RunEvent> Events => events.Items;

        /// <summary>Those of the last frame, in order.</summary>
        public ReadOnlySpan<Change> Changes => changes.Items;

        /// <summary>Whether <see cref="BeginStep"/> has been called since the last frame.</summary>
        public bool IsStepBegun { get; private set; }

        /// <summary>
        /// One frame: takes the steps that are due, which may be none or several, and stops early at the one that
        /// brings the outcome. While the game is paused, 0 seconds keeps the console answering.
        /// </summary>
        public void Advance(double seconds)
        {
            Check(cb_run_advance(Handle, seconds));
            ReadFrame();
        }

        /// <summary>
        /// The same on a thread of its own. Until <see cref="FinishStep"/> the last frame can be read; any method
        /// waits.
        /// </summary>
        public void BeginStep(double seconds)
        {
            Check(cb_run_begin_step(Handle, seconds));
            IsStepBegun = true;
        }

        /// <summary>Waits for the step, and makes its frame the last. It does nothing if none is begun.</summary>
        public void FinishStep()
        {
            if (IsStepBegun)
            {
                IsStepBegun = false;
                Check(cb_run_finish_step(Handle));
                ReadFrame();
            }
        }

        private void ReadFrame()
        {
            CbFrame last;
            CbPose* all;
            uint count;
            Check(cb_run_frame(handle, (uint)sizeof(CbFrame), &last));
            (frame, IsResetDue) = (last, false);
            Check(cb_run_poses(handle, (uint)sizeof(CbPose), &all, &count));
            new ReadOnlySpan<ActorPose>(all, (int)count).CopyTo(poses.Refill(count));
            ReadRequests();
            ReadEvents();
            ReadChanges();
            GC.KeepAlive(this);
        }

        private void ReadRequests()
        {
            CbRequest* all;
            uint count;
            Check(cb_run_requests(handle, (uint)sizeof(CbRequest), &all, &count));
            values.Clear();
            foreach (ref var request in requests.Refill(count))
            {
                request = new Request(*all++, words, values);
            }
        }

        private void ReadEvents()
        {
            CbEvent* all;
            uint count;
            Check(cb_run_events(handle, (uint)sizeof(CbEvent), &all, &count));
            letters.Clear();
            foreach (ref var own in events.Refill(count))
            {
                own = new RunEvent(*all++, words, letters);
            }
        }

        private void ReadChanges()
        {
            CbChange* all;
            uint count;
            Check(cb_run_changes(handle, (uint)sizeof(CbChange), &all, &count));
            foreach (ref var change in changes.Refill(count))
            {
                change = new Change(*all++, words);
            }
        }
    }
}
