using Callboard.Samples;

namespace Callboard.Tests;

/// <summary>The components, played by the stand-ins.</summary>
internal static class SceneTests
{
    public static void TheSampleIsPlayedToItsEnd()
    {
        Application.streamingAssetsPath = Shop.Assets;
        var simulation = Put<ShopSample>("Sample").GetComponent<CallboardSimulation>();
        Until(Frame, () => simulation.Run?.Outcome == Outcome.Success);
        Has("Ann counts the takings", string.Join('\n', PlayerLoop.Log));
        That(simulation.Run!.Pose("Ann").IsHostMoved && simulation.Run!.Holds("Pat is inside Shop"));
    }

    public static void AnObjectFollowsItsActorAndIsHiddenWhenSheHasGone()
    {
        var (simulation, ann, door) =
            (Simulation(), Put<CallboardActor>("Ann"), Put<CallboardThing>("the store door", new(1, 2, 3)));
        var states = new List<bool>();
        (ann.Animator, door.MovedBy) = (ann.gameObject.AddComponent<Animator>(), Mover.Nobody);
        door.QualityChanged += change => states.AddRange(change.Quality == "open" ? [change.Value.Flag] : []);
        Play(0.2);
        simulation.Run!.Order("Ann", "go home");
        Until(Frame, () => ann.transform.position.x < 6);
        Near(new(-1, 0, 0), ann.transform.forward, 0.3f);
        That(ann.Animator.GetFloat("Speed") > 0.5 && ann.Animator.GetInteger("Gait") == (int)Gait.Steady);
        That(states is [false, .., true]);
        Near(new(1, 2, 3), door.transform.position);
        Until(Frame, () => !ann.gameObject.activeSelf);
    }

    public static void ABodyIsTakenAndHandedBack()
    {
        var (simulation, ben) = (Simulation(), Put<CallboardActor>("Ben"));
        Play(0.2);
        (ben.MovedBy, ben.transform.position) = (Mover.Game, new(14, 0, 6));
        simulation.Run!.Close();
        Play(20);
        That(simulation.Run!.Holds("Ben is inside Store"));
        ben.MovedBy = Mover.Callboard;
        Until(Frame, () => simulation.Run!.Outcome == Outcome.Success);
    }

    public static void AnObjectJoinsIsMovedAndIsDestroyed()
    {
        var simulation = Simulation();
        Play(0.2);
        var cart = Put<CallboardThing>("Cart(Clone)", new(3, 0, 3));
        (cart.JoinsAs, cart.MovedBy) = ("Obstacle", Mover.Game);
        Until(Frame, () => simulation.Run!.Holds("some Obstacle is inside Shop"));
        cart.transform.position = new(14, 0, 6);
        Until(Frame, () => simulation.Run!.Holds("some Obstacle is inside Store"));
        UnityEngine.Object.Destroy(cart.gameObject);
        Until(Frame, () => simulation.Run!.Holds("no Obstacle is inside Store"));
    }

    public static void ALoadKeepsWhatWasThereDestroysLaterCopiesAndLetsThePlayerJoinAgain()
    {
        var (simulation, prefab) = (Simulation(), Put<CallboardActor>("Customer"));
        prefab.enabled = false;
        simulation.Prefabs.Add(prefab);
        Play(0.2);
        var (run, jumps) = (simulation.Run!, 0);
        var (saved, ben) = (run.Snapshot(), simulation.Find(run.Find("Ben"))!);
        var (start, player) = (ben.transform.position, Put<CallboardActor>("Player", new(4, 0, 6)));
        (player.IsPlayer, ben.MovedBy, ben.transform.position) = (true, Mover.Game, new(14, 0, 6));
        var added = run.Add("Customer", "Cleo", new Vec3(2, 0, 2));
        Play(0.2);
        var cleo = simulation.Find(added)!;
        Equal("Cleo", cleo.name);

        simulation.TimeJumped += _ => jumps++;
        ((CallboardActor)ben).TimeJumped += _ => jumps++;
        run.Restore(saved);
        Play(0.4);
        That(jumps == 2 && cleo == null && simulation.Find(run.Find("Ben")) == ben);
        Near(start, ben.transform.position);
        Near(new(4, 0, 6), run.Describe(player.Thing).Position!.Value);
    }

    public static void AnObjectThatComesLateFindsItsThing()
    {
        Simulation();
        Play(0.2);
        var (till, told) = (Put<CallboardThing>("The Till"), new List<string>());
        till.QualityChanged += change => told.Add(change.Quality);
        Play(0.2);
        Near(new(9, 0, 6), till.transform.position);
        That(told.Contains("counted"));
    }

    public static void FaultsAreLoggedAndTheRunGoesOn()
    {
        var (simulation, heard) = (Simulation(), new List<string>());
        Put<CallboardThing>("Nobody");
        Put<CallboardThing>("Cart").JoinsAs = "Obstcle";
        Play(0.2);
        That(PlayerLoop.Faults is [var first, var second] && first.Contains("Nobody") && second.Contains("Obstcle"));
        simulation.Happened += own =>
        {
            heard.Add(own.Kind);
            throw new InvalidOperationException("a script's own fault");
        };
        simulation.Run!.Close();
        Play(0.2);
        That(heard.Contains("choice") && heard.Contains("scene"));
        PlayerLoop.Faults.Clear();
    }

    public static void GizmosAreDrawnAndTheRunEndsWithItsObject()
    {
        var simulation = Simulation();
        Frame();
        var run = simulation.Run!;
        PlayerLoop.DrawGizmos();
        That(PlayerLoop.Lines.Any(line => line.From.x > 15 && line.From.z > 7));
        UnityEngine.Object.Destroy(simulation.gameObject);
        Frame();
        Throws<ObjectDisposedException>(() => run.Snapshot());
    }

    internal static CallboardSimulation Simulation()
    {
        Application.streamingAssetsPath = Shop.Assets;
        var simulation = Put<CallboardSimulation>("Callboard");
        simulation.ScenarioFolder = "shop";
        return simulation;
    }

    internal static T Put<T>(string name, Vector3 at = default) where T : Component
    {
        var own = new GameObject(name).AddComponent<T>();
        own.transform.position = at;
        return own;
    }

    internal static void Play(double seconds)
    {
        for (var frame = 0; frame < Math.Round(seconds / Shop.Frame); frame++)
        {
            Frame();
        }
    }

    private static void Frame() => PlayerLoop.Frame(Shop.Frame);
}
