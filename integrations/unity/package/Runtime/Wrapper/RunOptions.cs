#nullable enable

namespace Callboard
{
    /// <summary>How a run is set up.</summary>
    public sealed class RunOptions
    {
        /// <summary>The same scenario, seed and inputs give the same run.</summary>
        public ulong Seed { get; set; } = 1;

        /// <summary>It changes the speed of the run, and nothing else. 0 is one for each core.</summary>
        public uint Threads { get; set; } = 1;

        /// <summary>You move every body, and say where it is before each frame.</summary>
        public bool HostMovesBodies { get; set; }

        /// <summary>You carry out every action, and answer its request.</summary>
        public bool HostPerformsActions { get; set; }

        /// <summary><see cref="Run.Events"/> has all events, and not only the notable ones.</summary>
        public bool KeepsAllEvents { get; set; }

        /// <summary>Those of every position that goes in or comes out.</summary>
        public Axes Axes { get; set; } = new Axes();
    }
}
