#nullable enable

using Callboard.Interop;

namespace Callboard
{
    /// <summary>An actor's body, at the time of the frame.</summary>
    public readonly struct ActorPose
    {
        // Laid out as the library has it, so that a frame's poses are copied in one block.
#pragma warning disable CS0649
        private readonly CbPose raw;
#pragma warning restore CS0649

        /// <summary>Whose.</summary>
        public Thing Actor => new Thing(raw.actor);

        /// <summary>Of its feet.</summary>
        public Vec3 Position => new Vec3(raw.position);

        /// <summary>In units a second. If you move the body, this is how it asks to be moved.</summary>
        public Vec3 Velocity => new Vec3(raw.velocity);

        /// <summary>The unit vector that its body faces along.</summary>
        public Vec3 Facing => new Vec3(raw.facing);

        /// <summary>The one that it looks along.</summary>
        public Vec3 Gaze => new Vec3(raw.gaze);

        /// <summary>How it walks.</summary>
        public Gait Gait => raw.gait;

        /// <summary>Its expression.</summary>
        public Face Face => raw.face;

        /// <summary>How it holds itself.</summary>
        public Posture Posture => raw.posture;

        /// <summary>Where it stands in an evacuation.</summary>
        public Status Status => raw.status;

        /// <summary>False before its entrance, and once it has gone.</summary>
        public bool IsPresent => raw.is_present != 0;

        /// <summary>Put it straight at its position, even if you move it.</summary>
        public bool IsPlaced => raw.is_placed != 0;

        /// <summary>Whether you move it.</summary>
        public bool IsHostMoved => raw.is_host_moved != 0;

        /// <summary>Whether it is sitting.</summary>
        public bool IsSeated => raw.is_seated != 0;

        /// <summary>Whether it is pushing a bed or a wheelchair.</summary>
        public bool IsPushing => raw.is_pushing != 0;

        /// <summary>Whether it is being pushed in one.</summary>
        public bool IsPushed => raw.is_pushed != 0;
    }
}
