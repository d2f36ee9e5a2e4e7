#nullable enable

using Callboard.Interop;
using static Callboard.Interop.Native;

namespace Callboard
{
    /// <summary>
    /// One run of a scenario. An input takes effect at the start of its next step; one that makes no sense throws
    /// <see cref="CallboardException"/> and changes nothing.
    /// </summary>
    public sealed unsafe partial class Run : NativeObject
    {
        private readonly CbRun handle;
        private readonly Vocabulary words = new Vocabulary();

        /// <summary>
        /// Places the cast. It has a frame from now on, which is a reset, as is the first that is advanced.
        /// </summary>
        public Run(Scenario scenario, RunOptions? options = null)
        {
            options ??= new RunOptions();
            CbRunDef def;
            CbRun made;
            Check(cb_run_def_init((uint)sizeof(CbRunDef), &def));
            (def.seed, def.threads, def.axes) = (options.Seed, options.Threads, options.Axes.Raw);
            def.host_moves_bodies = Arguments.Flag(options.HostMovesBodies);
            def.host_performs_actions = Arguments.Flag(options.HostPerformsActions);
            def.keeps_all_events = Arguments.Flag(options.KeepsAllEvents);
            scenario.Check(cb_run_create(scenario.Handle, &def, &made));
            handle = made;
            ReadFrame();
        }

        private CbRun Handle => Open(handle);

        private protected override bool IsMade => handle.generation != 0;

        /// <summary>All that is drawn at random from now on comes from this seed.</summary>
        public void Reseed(ulong seed) => Check(cb_run_reseed(Handle, seed));

        /// <summary>
        /// Serves the trainer's console until the run is disposed of, and gives her link. She is answered as you
        /// advance the run. By default it takes any free port, for this machine alone, and records in the temporary
        /// folder.
        /// </summary>
        public string AttachConsole(ushort port = 0, string? listen = null, string? recordings = null)
        {
            using var args = Arguments.Begin();
            CbConsoleDef def;
            byte* link;
            Check(cb_console_def_init((uint)sizeof(CbConsoleDef), &def));
            def.port = port;
            def.listen = args.Text(listen);
            def.recordings = args.Text(recordings);
            Check(cb_run_attach_console(Handle, &def, &link));
            return Keep(Vocabulary.Copy(link));
        }

        private protected override void Destroy() => cb_run_destroy(handle);
    }
}
