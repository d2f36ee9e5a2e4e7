#nullable enable

using UnityEngine;

namespace Callboard.Samples
{
    /// <summary>Sets up in code what you would in the inspector. Put it on an empty object, and press Play.</summary>
    public sealed class ShopSample : MonoBehaviour
    {
        private CallboardSimulation simulation = null!;

        private void Awake()
        {
            simulation = gameObject.AddComponent<CallboardSimulation>();
            simulation.ScenarioFolder = "shop";
            simulation.HostActions.Add(Shopkeeper.Counting);
            simulation.Happened += happened => Debug.Log(happened.ToString());

            Figure<CallboardActor>("Ann", PrimitiveType.Capsule).gameObject.AddComponent<Shopkeeper>();
            Figure<CallboardActor>("Ben", PrimitiveType.Capsule);
            Figure<CallboardThing>("the till", PrimitiveType.Cube);

            // Drag it about in the scene view: the others see it, and queue with it.
            var player = Figure<CallboardActor>("Player", PrimitiveType.Capsule);
            (player.IsPlayer, player.ThingName) = (true, "Pat");
            player.transform.position = new Vector3(4, 0, 6);
        }

        private void Start() => simulation.Run?.Order("Ben", "go to the till");

        private void Update()
        {
            if (simulation.Run is { IsLive: true, Time: > 10 } run)
            {
                run.Choose("Close the shop");
                enabled = false;
            }
        }

        private static T Figure<T>(string name, PrimitiveType shape) where T : CallboardThing
        {
            var (figure, model) = (new GameObject(name), GameObject.CreatePrimitive(shape).transform);
            model.SetParent(figure.transform);
            model.localPosition = new Vector3(0, 0.85f, 0);
            model.localScale = new Vector3(0.45f, 0.85f, 0.45f);
            return figure.AddComponent<T>();
        }
    }
}
