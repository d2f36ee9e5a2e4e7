using System;

namespace UnityEngine
{
    public enum PrimitiveType { Capsule, Cube }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public readonly float magnitude => MathF.Sqrt(x * x + y * y + z * z);

        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);

        public static Vector3 operator -(Vector3 a, Vector3 b) => a + b * -1;

        public static Vector3 operator *(Vector3 a, float d) => new Vector3(a.x * d, a.y * d, a.z * d);

        public static bool operator ==(Vector3 a, Vector3 b) => (a - b).magnitude < 1e-5f;

        public static bool operator !=(Vector3 a, Vector3 b) => !(a == b);

        public override readonly bool Equals(object? obj) => obj is Vector3 other && this == other;

        public override readonly int GetHashCode() => HashCode.Combine(x, y, z);

        public override readonly string ToString() => $"({x}, {y}, {z})";
    }

    public struct Quaternion
    {
        internal Vector3 Forward;

        public static Quaternion LookRotation(Vector3 forward) => new Quaternion { Forward = forward };
    }

    public readonly struct Matrix4x4
    {
        internal Matrix4x4(float determinant) => this.determinant = determinant;

        public float determinant { get; }
    }

    public readonly struct Bounds
    {
        public Bounds(Vector3 center, Vector3 size) => (min, max) = (center - size * 0.5f, center + size * 0.5f);

        public Vector3 min { get; }

        public Vector3 max { get; }
    }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class SerializeField : Attribute { }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class DisallowMultipleComponent : Attribute { }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class RequireComponent : Attribute
    {
        public RequireComponent(Type requiredComponent) { }
    }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class DefaultExecutionOrder : Attribute
    {
        public DefaultExecutionOrder(int order) => this.order = order;

        public int order { get; }
    }
}
