#nullable enable

using UnityEngine;

namespace Callboard.Samples
{
    /// <summary>The game moves this actor, and performs one of her actions itself.</summary>
    [RequireComponent(typeof(CallboardActor))]
    public sealed class Shopkeeper : MonoBehaviour
    {
        /// <summary>As <c>callboard constants</c> would write it.</summary>
        public const string Counting = "count the takings at _";

        private CallboardActor actor = null!;
        private ulong? ticket;
        private float secondsLeft;

        private void Awake()
        {
            actor = GetComponent<CallboardActor>();
            actor.MovedBy = Mover.Game;
            actor.Requested += OnRequested;
            actor.TimeJumped += _ => ticket = null;
        }

        private void OnRequested(Request request)
        {
            if (request.Type == RequestType.Start && request.Action == Counting)
            {
                (ticket, secondsLeft) = (request.Ticket, 3);
            }
            else if (request.Type == RequestType.Cancel && request.Ticket == ticket)
            {
                ticket = null;
            }
        }

        private void Update()
        {
            if (actor.Pose.IsPresent)
            {
                // A real game would hand the velocity to its character controller.
                transform.position += (Vector3)actor.Pose.Velocity * Time.deltaTime;
                transform.rotation = Quaternion.LookRotation(actor.Pose.Facing);
            }

            if (ticket is { } own && (secondsLeft -= Time.deltaTime) <= 0)
            {
                actor.Simulation!.Run!.Done(own);
                ticket = null;
            }
        }
    }
}
