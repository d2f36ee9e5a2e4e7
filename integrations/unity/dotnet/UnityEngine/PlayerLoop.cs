using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    /// <summary>
    /// Not Unity's: the tests' way to play a scene. It sends messages in the order that Unity's manual gives.
    /// </summary>
    public static class PlayerLoop
    {
        internal static readonly List<MonoBehaviour> Scripts = new List<MonoBehaviour>();
        internal static readonly Queue<GameObject> Doomed = new Queue<GameObject>();
        private static MonoBehaviour[]? ordered;

        public static List<string> Log { get; } = new List<string>();

        /// <summary>The warnings and exceptions that have been logged.</summary>
        public static List<string> Faults { get; } = new List<string>();

        public static List<(Vector3 From, Vector3 To)> Lines { get; } = new List<(Vector3, Vector3)>();

        public static void Frame(float seconds)
        {
            Time.deltaTime = seconds;
            var scripts = ordered ??= Scripts.OrderBy(
                own => own.GetType().GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0).ToArray();
            Send(scripts, own => System.Threading.Interlocked.Exchange(ref own.StartMessage, null));
            Send(scripts, own => own.UpdateMessage);
            Send(scripts, own => own.LateUpdateMessage);
            DestroyDoomed();
        }

        public static void DrawGizmos() => Send(Scripts.ToArray(), own => Message(own, "OnDrawGizmos"));

        public static void Unload()
        {
            Scripts.ForEach(own => Object.Destroy(own.gameObject));
            DestroyDoomed();
            Scripts.Clear();
            Log.Clear();
            Faults.Clear();
            Lines.Clear();
        }

        internal static void Wake(MonoBehaviour? own)
        {
            if (own is not null)
            {
                (own.StartMessage, own.UpdateMessage) = (Message(own, "Start"), Message(own, "Update"));
                (own.LateUpdateMessage, ordered) = (Message(own, "LateUpdate"), null);
                Scripts.Add(own);
                Message(own, "Awake")?.Invoke();
            }
        }

        private static void DestroyDoomed()
        {
            while (Doomed.TryDequeue(out var target))
            {
                target.Components.ForEach(own => (own != null ? Message(own, "OnDestroy") : null)?.Invoke());
                target.Components.ForEach(own => own.IsDestroyed = true);
                target.IsDestroyed = true;
            }
        }

        private static void Send(MonoBehaviour[] scripts, Func<MonoBehaviour, Action?> message)
        {
            foreach (var own in scripts)
            {
                if (own != null && own.enabled && own.gameObject.activeSelf)
                {
                    message(own)?.Invoke();
                }
            }
        }

        private static Action? Message(Component own, string name) =>
            (Action?)own.GetType()
                .GetMethod(name, BindingFlags.Instance | BindingFlags.NonPublic)?.CreateDelegate(typeof(Action), own);
    }

    public static class Time
    {
        public static float deltaTime { get; internal set; }
    }

    public static class Application
    {
        public static string streamingAssetsPath { get; set; } = "";
    }

    public static class Gizmos
    {
        public static void DrawLine(Vector3 from, Vector3 to) => PlayerLoop.Lines.Add((from, to));
    }

    public static class Debug
    {
        public static void Log(object message, Object? context = null) => PlayerLoop.Log.Add(message.ToString());

        public static void LogWarning(object message, Object? context = null) =>
            PlayerLoop.Faults.Add(message.ToString());

        public static void LogException(Exception exception, Object? context = null) =>
            PlayerLoop.Faults.Add(exception.Message);
    }
}
