#nullable enable

using System;
using System.Collections.Generic;
using System.IO;
using UnityEngine;

namespace Callboard
{
    /// <summary>
    /// Runs a scenario in a scene. It shows each frame before other scripts' Update, and begins the next tick in
    /// LateUpdate, to run beside rendering.
    /// </summary>
    [DefaultExecutionOrder(-100)]
    public sealed class CallboardSimulation : MonoBehaviour
    {
        private bool hasUnreadFrame;

        /// <summary>A folder in StreamingAssets. With none, it waits for <see cref="Begin"/>.</summary>
        [field: SerializeField] public string ScenarioFolder { get; set; } = "";

        /// <summary>If there is one, it takes the place of that scenario's plan.</summary>
        [field: SerializeField] public CallboardLevel? Level { get; set; }

        /// <summary>The same scenario, seed and inputs give the same run.</summary>
        [field: SerializeField] public ulong Seed { get; set; } = 1;

        /// <summary>0 is one for each core.</summary>
        [field: SerializeField] public uint Threads { get; set; } = 1;

        /// <summary>Those that the game performs, such as "close _". Answer each request for one.</summary>
        [field: SerializeField] public List<string> HostActions { get; set; } = new List<string>();

        /// <summary>
        /// Each is named for a kind, and is copied for any thing of that kind which has no object in the scene.
        /// </summary>
        [field: SerializeField] public List<CallboardThing> Prefabs { get; set; } = new List<CallboardThing>();

        /// <summary>What is drawn as gizmos.</summary>
        [field: SerializeField]
        public List<Layer> GizmoLayers { get; set; } = new List<Layer> { Layer.Walls, Layer.Gates };

        /// <summary>Whether to serve the trainer's console, and log its link.</summary>
        [field: SerializeField] public bool ServesConsole { get; set; }

        /// <summary>
        /// For orders, questions, saving and the rest. It is there by other scripts' Start. Leave stepping to this
        /// component.
        /// </summary>
        public Run? Run { get; private set; }

        internal SceneCast Cast { get; } = new SceneCast();

        /// <summary>
        /// The run has begun, been loaded, or been rewound. Drop all tickets: those under way are requested again.
        /// </summary>
        public event Action<CallboardSimulation>? TimeJumped;

        /// <summary>Any actor starts or cancels an action, whether it has an object or not.</summary>
        public event Action<Request>? Requested;

        /// <summary>An event of the run.</summary>
        public event Action<RunEvent>? Happened;

        /// <summary>The object that stands for a thing, if one does.</summary>
        public CallboardThing? Find(Thing thing) => Cast.Find(thing);

        /// <summary>
        /// Begins a run, in place of any other. Options take the place of <see cref="Seed"/> and <see cref="Threads"/>.
        /// </summary>
        public void Begin(Scenario scenario, RunOptions? options = null)
        {
            var run = new Run(scenario, options ?? new RunOptions { Seed = Seed, Threads = Threads });
            Run?.Dispose();
            (Run, hasUnreadFrame) = (run, true);
            foreach (var warning in scenario.Warnings)
            {
                Debug.LogWarning(warning, this);
            }
            foreach (var action in HostActions)
            {
                run.HostPerforms(action, true);
            }
            if (ServesConsole)
            {
                Debug.Log($"The trainer's console is at {run.AttachConsole()}", this);
            }
        }

        /// <summary>One script's fault must not lose the rest of a frame's requests.</summary>
        internal static void Raise<T>(Action<T>? handlers, in T news, Component source)
        {
            try
            {
                handlers?.Invoke(news);
            }
            catch (Exception fault)
            {
                Debug.LogException(fault, source);
            }
        }

        private void Start()
        {
            if (Run == null && ScenarioFolder.Length > 0)
            {
                using var level = Level != null ? Level.Build() : null;
                using var scenario =
                    Scenario.Load(Path.Combine(Application.streamingAssetsPath, ScenarioFolder), level);
                Begin(scenario);
            }
        }

        private void Update()
        {
            if (Run is not { } run || !hasUnreadFrame)
            {
                return;
            }
            hasUnreadFrame = false;
            run.FinishStep();
            Cast.Show(run, this);
            if (run.IsReset)
            {
                Raise(TimeJumped, this, this);
            }
            foreach (ref readonly var request in run.Requests)
            {
                Raise(Requested, request, this);
                (Find(request.Actor) as CallboardActor)?.Ask(request);
            }
            foreach (ref readonly var own in run.Events)
            {
                Raise(Happened, own, this);
            }
        }

        private void LateUpdate()
        {
            if (Run != null && !hasUnreadFrame)
            {
                Cast.Send(Run);
                Run.BeginStep(Time.deltaTime);
                hasUnreadFrame = true;
            }
        }

        private void OnDrawGizmos()
        {
            foreach (var layer in GizmoLayers)
            {
                foreach (var line in Run != null ? Run.GetLines(layer) : default)
                {
                    Gizmos.DrawLine(line.From, line.To);
                }
            }
        }

        private void OnDestroy()
        {
            Run?.Dispose();
            Run = null;
        }
    }
}
