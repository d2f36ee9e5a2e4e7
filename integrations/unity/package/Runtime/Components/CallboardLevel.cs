#nullable enable

using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Callboard
{
    /// <summary>
    /// A level made of the active meshes and <see cref="CallboardFeature"/>s under this object. Those of things and
    /// features, such as a door's leaf, are not solid. Imported meshes need Read/Write.
    /// </summary>
    public sealed class CallboardLevel : MonoBehaviour
    {
        /// <summary>To load a scenario on.</summary>
        public Level Build()
        {
            var level = new Level();
            level.AddTriangles(Triangles());
            foreach (var feature in GetComponentsInChildren<CallboardFeature>())
            {
                var points =
                    feature.Points.DefaultIfEmpty().Select(point => (Vec3)feature.transform.TransformPoint(point));
                level.AddFeature(feature.Kind, feature.name, points.ToArray());
            }
            return level;
        }

        /// <summary>Bakes a part again, after meshes there have changed.</summary>
        public void Rebake(Run run, Bounds part) => run.Rebake(part.min, part.max, Triangles());

        private Triangle[] Triangles()
        {
            var triangles = new List<Triangle>();
            foreach (var filter in GetComponentsInChildren<MeshFilter>())
            {
                var mesh = filter.sharedMesh;
                if (mesh == null
                    || filter.GetComponentInParent<CallboardThing>() != null
                    || filter.GetComponentInParent<CallboardFeature>() != null)
                {
                    continue;
                }
                if (!mesh.isReadable)
                {
                    var cause = $"the mesh of {filter.name} cannot be read: tick Read/Write where it is imported";
                    throw new CallboardException(ResultCode.BadArgument, cause);
                }
                var (points, corners) =
                    (mesh.vertices.Select(filter.transform.TransformPoint).ToArray(), mesh.triangles);
                // A mirrored object has its faces wound the other way.
                var (second, third) = filter.transform.localToWorldMatrix.determinant < 0 ? (2, 1) : (1, 2);
                for (var i = 0; i < corners.Length; i += 3)
                {
                    var (a, b, c) = (corners[i], corners[i + second], corners[i + third]);
                    triangles.Add(new Triangle(points[a], points[b], points[c]));
                }
            }
            return triangles.ToArray();
        }
    }
}
