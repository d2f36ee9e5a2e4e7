#nullable enable

using System;
using UnityEngine;

namespace Callboard
{
    /// <summary>Who moves an object.</summary>
    public enum Mover
    {
        /// <summary>It is put where the run has it.</summary>
        Callboard,

        /// <summary>The run is told where it is.</summary>
        Game,

        /// <summary>It is left as it is, and never hidden or removed: for a door or a room.</summary>
        Nobody,
    }

    /// <summary>
    /// Stands for a thing of the run. Its object is inactive while the thing is off the stage, and destroying it
    /// removes the thing.
    /// </summary>
    [DisallowMultipleComponent]
    public class CallboardThing : MonoBehaviour
    {
        private Vector3 knownAt;

        /// <summary>With none, the scene's.</summary>
        [field: SerializeField] public CallboardSimulation? Simulation { get; set; }

        /// <summary>Its name in the run. With none it is the object's, or one of its own if it joins.</summary>
        [field: SerializeField] public string ThingName { get; set; } = "";

        /// <summary>
        /// If the run has nothing of that name, it is added where the object is, as one of this kind.
        /// </summary>
        [field: SerializeField] public string JoinsAs { get; set; } = "";

        /// <summary>It can be changed at any time.</summary>
        [field: SerializeField] public Mover MovedBy { get; set; }

        /// <summary>None until it has been found or added, and while the run is at a time before that.</summary>
        public Thing Thing { get; internal set; }

        internal bool IsFromPrefab { get; set; }

        internal virtual bool Joins => JoinsAs.Length > 0;

        internal virtual bool IsPlaying => false;

        /// <summary>
        /// A quality is now otherwise. All are told at first and after a jump in time; of an actor, those that can be
        /// seen.
        /// </summary>
        public event Action<(string Quality, Value Value)>? QualityChanged;

        internal virtual Thing Join(Run run) => run.Add(JoinsAs, ThingName, knownAt = transform.position);

        internal void Tell(string quality, Value value) =>
            CallboardSimulation.Raise(QualityChanged, (quality, value), this);

        internal void Place(Vec3 at, bool isReset)
        {
            if (MovedBy == Mover.Callboard || (MovedBy == Mover.Game && isReset))
            {
                transform.position = knownAt = at;
            }
            Present(true);
        }

        internal void Present(bool isPresent)
        {
            if (MovedBy != Mover.Nobody && !IsPlaying && gameObject.activeSelf != isPresent)
            {
                gameObject.SetActive(isPresent);
            }
        }

        /// <summary>Whether the run should be told where it is.</summary>
        internal virtual bool Reports(Run run)
        {
            var isNews = MovedBy == Mover.Game && gameObject.activeSelf && transform.position != knownAt;
            knownAt = isNews ? transform.position : knownAt;
            return isNews;
        }

        private protected void Start()
        {
            if (IsFromPrefab)
            {
                return;
            }
            Simulation = Simulation != null ? Simulation : FindAnyObjectByType<CallboardSimulation>();
            if (Simulation == null)
            {
                Debug.LogWarning($"{name} is in a scene that has no CallboardSimulation", this);
                return;
            }
            ThingName = ThingName.Length > 0 || Joins ? ThingName : name;
            Simulation.Cast.Enrol(this);
        }

        private protected void OnDestroy()
        {
            if (Simulation != null)
            {
                Simulation.Cast.Dismiss(this);
            }
        }
    }
}
