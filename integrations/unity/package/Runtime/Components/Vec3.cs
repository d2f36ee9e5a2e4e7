#nullable enable

using UnityEngine;

namespace Callboard
{
    // Kept apart, so that the wrapper builds without Unity.
    public readonly partial struct Vec3
    {
        /// <summary>The same point.</summary>
        public static implicit operator Vector3(Vec3 own) => new Vector3(own.X, own.Y, own.Z);

        /// <summary>The same point.</summary>
        public static implicit operator Vec3(Vector3 own) => new Vec3(own.x, own.y, own.z);
    }
}
