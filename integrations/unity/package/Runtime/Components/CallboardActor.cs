#nullable enable

using System;
using UnityEngine;

namespace Callboard
{
    /// <summary>
    /// Stands for an actor. If the game moves it, move it each frame by the velocity of its <see cref="Pose"/>.
    /// </summary>
    public sealed class CallboardActor : CallboardThing
    {
        private static readonly int Speed = Animator.StringToHash("Speed");
        private static readonly int Gait = Animator.StringToHash("Gait");
        private static readonly int Face = Animator.StringToHash("Face");
        private static readonly int Posture = Animator.StringToHash("Posture");

        private bool isHostMoved;

        /// <summary>It joins as a player, whom the others see and queue with, and whom the game moves.</summary>
        [field: SerializeField] public bool IsPlayer { get; set; }

        /// <summary>If there is one, it is given the float Speed and the integers Gait, Face and Posture.</summary>
        [field: SerializeField] public Animator? Animator { get; set; }

        /// <summary>As of this frame.</summary>
        public ActorPose Pose { get; private set; }

        internal override bool Joins => IsPlayer || base.Joins;

        internal override bool IsPlaying => IsPlayer;

        private bool IsMovedByGame => IsPlayer || MovedBy == Mover.Game;

        /// <summary>It starts or cancels an action.</summary>
        public event Action<Request>? Requested;

        /// <summary>Drop its tickets: those of actions that are under way are about to be requested again.</summary>
        public event Action<CallboardActor>? TimeJumped;

        internal override Thing Join(Run run) =>
            IsPlayer ? run.AddPlayer(ThingName, transform.position) : base.Join(run);

        internal void Ask(in Request request) => CallboardSimulation.Raise(Requested, request, this);

        internal void Show(in ActorPose pose, Run run)
        {
            isHostMoved = run.IsReset || Pose.Actor != pose.Actor ? pose.IsHostMoved : isHostMoved;
            Pose = pose;
            if (IsMovedByGame ? pose.IsPlaced || !run.IsLive : MovedBy == Mover.Callboard)
            {
                transform.SetPositionAndRotation(
                    pose.Position, IsPlayer ? transform.rotation : Quaternion.LookRotation(pose.Facing));
            }
            Present(pose.IsPresent);
            CallboardSimulation.Raise(run.IsReset ? TimeJumped : null, this, this);
            if (Animator != null && pose.IsPresent)
            {
                Animator.SetFloat(Speed, ((Vector3)pose.Velocity).magnitude);
                Animator.SetInteger(Gait, (int)pose.Gait);
                Animator.SetInteger(Face, (int)pose.Face);
                Animator.SetInteger(Posture, (int)pose.Posture);
            }
        }

        internal override bool Reports(Run run)
        {
            if (Pose.IsPresent && isHostMoved != IsMovedByGame)
            {
                run.HostMoves(Thing, isHostMoved = IsMovedByGame);
            }
            return Pose.IsPresent && isHostMoved;
        }
    }
}
