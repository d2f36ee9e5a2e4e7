using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    public class Object
    {
        internal bool IsDestroyed;

        public virtual string name { get; set; } = "";

        public static bool operator ==(Object? left, Object? right) => ReferenceEquals(Alive(left), Alive(right));

        public static bool operator !=(Object? left, Object? right) => !(left == right);

        public static void Destroy(Object target) => PlayerLoop.Doomed.Enqueue((GameObject)target);

        public static T? FindAnyObjectByType<T>() where T : Object =>
            PlayerLoop.Scripts.OfType<T>().FirstOrDefault(own => own != null);

        /// <summary>It copies one component, and of that only what is serialised.</summary>
        public static T Instantiate<T>(T original, Transform parent) where T : Component
        {
            var copy = (T)new GameObject(original.name + "(Clone)").Add(original.GetType());
            for (var type = original.GetType(); type != null; type = type.BaseType)
            {
                var fields = type.GetFields(BindingFlags.Instance | BindingFlags.NonPublic);
                foreach (var field in fields.Where(own => own.IsDefined(typeof(SerializeField))))
                {
                    field.SetValue(copy, field.GetValue(original));
                }
            }
            copy.transform.SetParent(parent);
            return copy;
        }

        public override bool Equals(object? obj) => ReferenceEquals(this, obj);

        public override int GetHashCode() => base.GetHashCode();

        private static Object? Alive(Object? own) => own is { IsDestroyed: false } ? own : null;
    }

    public sealed class GameObject : Object
    {
        internal readonly List<Component> Components = new List<Component>();

        public GameObject(string name) => (this.name, transform) = (name, AddComponent<Transform>());

        public Transform transform { get; }

        public bool activeSelf { get; private set; } = true;

        public static GameObject CreatePrimitive(PrimitiveType type) => new GameObject(type.ToString());

        public void SetActive(bool value) => activeSelf = value;

        public T AddComponent<T>() where T : Component => (T)Add(typeof(T));

        internal Component Add(Type type)
        {
            var component = (Component)Activator.CreateInstance(type);
            component.gameObject = this;
            Components.Add(component);
            PlayerLoop.Wake(component as MonoBehaviour);
            return component;
        }
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; } = null!;

        public Transform transform =>
            IsDestroyed ? throw new InvalidOperationException($"{name} has been destroyed") : gameObject.transform;

        public override string name { get => gameObject.name; set => gameObject.name = value; }

        public T GetComponent<T>() => gameObject.Components.OfType<T>().FirstOrDefault();

        public T? GetComponentInParent<T>() where T : class =>
            GetComponent<T>() ?? transform.Parent?.GetComponentInParent<T>();

        public T[] GetComponentsInChildren<T>() => !gameObject.activeSelf
            ? Array.Empty<T>()
            : gameObject.Components.OfType<T>()
                .Concat(transform.Children.SelectMany(own => own.GetComponentsInChildren<T>())).ToArray();
    }

    public class MonoBehaviour : Component
    {
        internal Action? StartMessage, UpdateMessage, LateUpdateMessage;

        public bool enabled { get; set; } = true;
    }

    /// <summary>It does not turn, or inherit from its parent.</summary>
    public sealed class Transform : Component
    {
        internal readonly List<Transform> Children = new List<Transform>();
        internal Transform? Parent;

        public Vector3 position { get; set; }

        public Vector3 localPosition { get; set; }

        public Vector3 localScale { get; set; } = new Vector3(1, 1, 1);

        public Quaternion rotation { get; set; }

        public Vector3 forward => rotation.Forward;

        public Matrix4x4 localToWorldMatrix => new Matrix4x4(localScale.x * localScale.y * localScale.z);

        public void SetParent(Transform parent) => (Parent = parent).Children.Add(this);

        public void SetPositionAndRotation(Vector3 position, Quaternion rotation) =>
            (this.position, this.rotation) = (position, rotation);

        public Vector3 TransformPoint(Vector3 point) =>
            position + new Vector3(point.x * localScale.x, point.y * localScale.y, point.z * localScale.z);
    }

    public sealed class Animator : Component
    {
        private readonly Dictionary<int, float> parameters = new Dictionary<int, float>();

        public static int StringToHash(string name) => name.GetHashCode(StringComparison.Ordinal);

        public void SetFloat(int id, float value) => parameters[id] = value;

        public void SetInteger(int id, int value) => parameters[id] = value;

        public float GetFloat(string name) => parameters[StringToHash(name)];

        public int GetInteger(string name) => (int)GetFloat(name);
    }

    public sealed class MeshFilter : Component
    {
        public Mesh? sharedMesh { get; set; }
    }

    public sealed class Mesh : Object
    {
        public Vector3[] vertices { get; set; } = Array.Empty<Vector3>();

        public int[] triangles { get; set; } = Array.Empty<int>();

        public bool isReadable => true;
    }
}
