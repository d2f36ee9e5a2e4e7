#nullable enable

using System;
using System.Collections.Generic;
using UnityEngine;

namespace Callboard
{
    /// <summary>Which object stands for each thing. An object outlives a jump in time if its thing does.</summary>
    internal sealed class SceneCast
    {
        private readonly Dictionary<string, CallboardThing> named =
            new Dictionary<string, CallboardThing>(StringComparer.OrdinalIgnoreCase);
        private readonly Queue<CallboardThing> waiting = new Queue<CallboardThing>();
        private readonly Queue<Thing> departed = new Queue<Thing>();
        private Dictionary<Thing, CallboardThing> bound = new Dictionary<Thing, CallboardThing>();
        private Dictionary<Thing, CallboardThing> former = new Dictionary<Thing, CallboardThing>();
        private (Thing, Vec3)[] moves = Array.Empty<(Thing, Vec3)>();

        public CallboardThing? Find(Thing thing) => bound.TryGetValue(thing, out var own) && own != null ? own : null;

        public void Enrol(CallboardThing own)
        {
            if (own.ThingName.Length > 0)
            {
                named[own.ThingName] = own;
            }
            waiting.Enqueue(own);
        }

        public void Dismiss(CallboardThing own)
        {
            if (bound.Remove(own.Thing) && own.MovedBy != Mover.Nobody)
            {
                departed.Enqueue(own.Thing);
            }
        }

        public void Show(Run run, CallboardSimulation simulation)
        {
            if (run.IsReset)
            {
                (bound, former) = (former, bound);
                departed.Clear();
                foreach (var own in former.Values)
                {
                    own.Thing = default;
                }
            }
            foreach (ref readonly var change in run.Changes)
            {
                Apply(change, run, simulation);
            }
            foreach (var own in former.Values)
            {
                if (own != null && own.Thing.IsNone)
                {
                    Retire(own);
                }
            }
            former.Clear();
            foreach (ref readonly var pose in run.Poses)
            {
                (Find(pose.Actor) as CallboardActor)?.Show(pose, run);
            }
        }

        public void Send(Run run)
        {
            if (!run.IsLive || run.IsResetDue)
            {
                return;
            }
            while (departed.TryDequeue(out var thing))
            {
                Try((run, thing), own => own.run.Remove(own.thing));
            }
            while (waiting.TryDequeue(out var newcomer))
            {
                Try((cast: this, newcomer, run), own => own.cast.Admit(own.newcomer, own.run));
            }
            Try((cast: this, run), own => own.cast.SendMoves(own.run));
        }

        /// <summary>
        /// A refusal is logged, and the run goes on. The call captures nothing, so that it makes no garbage.
        /// </summary>
        private static void Try<T>(T arguments, Action<T> call)
        {
            try
            {
                call(arguments);
            }
            catch (CallboardException refusal)
            {
                Debug.LogException(refusal);
            }
        }

        private void Apply(in Change change, Run run, CallboardSimulation simulation)
        {
            var own = Find(change.Thing);
            switch (change.Type)
            {
                case ChangeType.Added when own == null:
                    if ((former.TryGetValue(change.Thing, out own) && own != null)
                        || (named.TryGetValue(change.Name, out own) && own != null && own.Thing.IsNone)
                        || (own = Copy(change, simulation)) != null)
                    {
                        Bind(own, change.Thing);
                    }
                    break;
                case ChangeType.Moved:
                    own?.Place(change.Position, run.IsReset);
                    break;
                case ChangeType.Gone:
                    own?.Present(false);
                    break;
                case ChangeType.Quality:
                    own?.Tell(change.Quality, change.Value);
                    break;
            }
        }

        private static CallboardThing? Copy(in Change change, CallboardSimulation simulation)
        {
            foreach (var prefab in simulation.Prefabs)
            {
                if (prefab != null && prefab.name == change.Kind)
                {
                    var own = UnityEngine.Object.Instantiate(prefab, simulation.transform);
                    (own.name, own.ThingName, own.Simulation, own.IsFromPrefab) =
                        (change.Name, change.Name, simulation, true);
                    return own;
                }
            }
            return null;
        }

        private void Bind(CallboardThing own, Thing thing)
        {
            if (Find(thing) is { } other)
            {
                other.Thing = default;
                Retire(other);
            }
            (bound[thing], own.Thing) = (own, thing);
        }

        private void Retire(CallboardThing own)
        {
            own.Present(false);
            if (own.IsFromPrefab)
            {
                UnityEngine.Object.Destroy(own.gameObject);
            }
            else if (own.IsPlaying)
            {
                waiting.Enqueue(own);
            }
        }

        private void Admit(CallboardThing own, Run run)
        {
            if (own == null || !own.Thing.IsNone)
            {
                return;
            }
            if (own.ThingName.Length > 0 && run.TryFind(own.ThingName, out var thing))
            {
                Bind(own, thing);
                if (run.Describe(thing).Position is { } at)
                {
                    own.Place(at, isReset: true);
                }
                foreach (var (quality, value) in run.GetQualities(thing))
                {
                    own.Tell(quality, value);
                }
            }
            else if (own.Joins)
            {
                Bind(own, own.Join(run));
                named[own.ThingName = run.Describe(own.Thing).Name] = own;
            }
            else
            {
                Debug.LogWarning($"The run has nothing called \"{own.ThingName}\" as yet", own);
            }
        }

        private void SendMoves(Run run)
        {
            moves = moves.Length < bound.Count ? new (Thing, Vec3)[2 * bound.Count] : moves;
            var count = 0;
            foreach (var (thing, own) in bound)
            {
                if (own != null && own.Reports(run))
                {
                    moves[count++] = (thing, own.transform.position);
                }
            }
            run.Move(moves.AsSpan(0, count));
        }
    }
}
