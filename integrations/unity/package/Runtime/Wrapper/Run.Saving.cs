#nullable enable

using System;
using Callboard.Interop;
using static Callboard.Interop.Native;

namespace Callboard
{
    // Saving, loading, reloading and recording.
    public sealed unsafe partial class Run
    {
        /// <summary>The last frame is from before a load.</summary>
        internal bool IsResetDue { get; private set; }

        /// <summary>The whole state.</summary>
        public byte[] Snapshot()
        {
            byte* bytes;
            uint count;
            Check(cb_run_snapshot(Handle, &bytes, &count));
            return Keep(new ReadOnlySpan<byte>(bytes, (int)count).ToArray());
        }

        /// <summary>
        /// Goes on from what any run of the same scenario saved, once any step is finished. The next frame is a reset.
        /// </summary>
        public void Restore(ReadOnlySpan<byte> saved)
        {
            FinishStep();
            fixed (byte* bytes = saved)
            {
                Check(cb_run_restore(Handle, bytes, (uint)saved.Length));
            }
            IsResetDue = true;
        }

        /// <summary>A hash of the whole state, as the command line gives it.</summary>
        public ulong GetStateHash()
        {
            ulong hash;
            Check(cb_run_state_hash(Handle, &hash));
            return hash;
        }

        /// <summary>
        /// Goes on with a scenario whose .play files have been edited, and says what had to be dropped or begun again.
        /// </summary>
        public string[] Reload(Scenario scenario)
        {
            byte** notes;
            uint count;
            scenario.Check(cb_run_reload(Handle, scenario.Handle, &notes, &count));
            return Keep(Vocabulary.Copy(notes, count));
        }

        /// <summary>Records the run from now on, in a file that the command line and the console can open.</summary>
        public void Record(string path)
        {
            using var args = Arguments.Begin();
            Check(cb_run_record(Handle, args.Text(path)));
        }

        /// <summary>Ends the recording, and throws unless all of it was written.</summary>
        public void FinishRecording() => Check(cb_run_finish_recording(Handle));
    }
}
