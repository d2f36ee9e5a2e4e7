#nullable enable

using System.Collections.Generic;
using UnityEngine;

namespace Callboard
{
    /// <summary>
    /// A room, a door, an exit or a prop of a <see cref="CallboardLevel"/>, which has this object's name.
    /// </summary>
    public sealed class CallboardFeature : MonoBehaviour
    {
        /// <summary>One of the scenario's.</summary>
        [field: SerializeField] public string Kind { get; set; } = "Room";

        /// <summary>
        /// In this object's space: none for a prop, two for a door or an exit, or the outline of a place.
        /// </summary>
        [field: SerializeField] public List<Vector3> Points { get; set; } = new List<Vector3>();
    }
}
