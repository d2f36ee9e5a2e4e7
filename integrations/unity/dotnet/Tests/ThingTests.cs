namespace Callboard.Tests;

internal static class ThingTests
{
    public static void APropIsAddedMovedAndRemoved()
    {
        using var run = Shop.Open();
        var cart = run.Add("Obstacle", "la carriola di Zoë 🛒", new Vec3(3, 0, 3));
        run.Until(() => run.Changes.ToArray()
            .Any(own => own is { Type: ChangeType.Added, Name: "la carriola di Zoë 🛒", Kind: "Obstacle" }));
        That(run.GetThings().Any(own => own.Thing == cart && !own.IsActor));
        run.Move(cart, new Vec3(14, 0, 6));
        run.Until(() => run.Changes.ToArray()
            .Any(own => own is { Type: ChangeType.Moved, Position.X: 14 } && own.Thing == cart));
        run.Remove(cart);
        run.Until(() => run.Changes.ToArray().Any(own => own.Type == ChangeType.Gone && own.Thing == cart));
        That(run.Describe(cart).Position == null);
    }

    public static void QualitiesOfEveryKindAreSetAndRead()
    {
        using var run = Shop.Open();
        var (door, ben, exit) = (run.Find("the store door"), run.Find("Ben"), run.Find("the way out"));
        run.Set(door, "open", true);
        run.Set(door, "key", "brass");
        run.Set(ben, "speed", 0.5f);
        run.Set(ben, "familiar exit", exit);
        run.Until(() => run.Changes.ToArray()
            .Any(own => own is { Quality: "open", Value.Flag: true } && own.Thing == door));
        Equal(("brass", 0.5f, exit),
            (run.GetQualities(door)["key"].Text, run.Get(ben, "speed").Number, run.Get(ben, "familiar exit").Thing));
        run.Set(door, "key", default);
        run.Until(() => run.Get(door, "key").Kind == ValueKind.Nothing);
        That(run.Query("every Customer").Things.SequenceEqual([ben]));
    }

    public static void NobodyLeavesUntilTheGameMovesThem()
    {
        using var run = Shop.Open(new RunOptions { HostMovesBodies = true });
        var bodies = run.Poses.ToArray().Select(pose => (pose.Actor, At: pose.Position)).ToArray();
        run.Close();
        run.Play(15);
        Near(bodies[1].At, run.Pose("Ben").Position, 0.2f);
        Until(Walk, () => run.Outcome == Outcome.Success);

        void Walk()
        {
            run.Move(bodies);
            run.Advance(Shop.Frame);
            for (var i = 0; i < bodies.Length; i++)
            {
                bodies[i].At += (Vector3)run.Poses[i].Velocity * Shop.Frame;
            }
        }
    }

    public static void APlayerIsSeenAndQueuedBehind()
    {
        using var run = Shop.Open();
        run.Move(run.Find("Ben"), new Vec3(2, 0, 6));
        var player = run.AddPlayer("Pat", new Vec3(5, 0, 6));
        for (var x = 5f; x < 8.4; x += Shop.Frame)
        {
            run.Move(player, new Vec3(x, 0, 6));
            run.Advance(Shop.Frame);
        }
        run.Order("Ben", "go to the till");
        run.Until(() => run.Holds("Ben is waiting for the till"));
        run.Play(5);
        Has("Pat", string.Join('\n', run.GetBeliefs(run.Find("Ben"))));
        That(!run.Holds("Ben is engaging the till"));
        run.Move(player, new Vec3(2, 0, 2));
        run.Until(() => run.Holds("Ben is engaging the till"));
    }

    public static void TheGameSaysWhatAnActorSees()
    {
        using var run = Shop.Open();
        var (ann, hidden) = (run.Find("Ann"), run.Add("Extinguisher", "the red one", new Vec3(1, 0, 7)));
        run.Play(1);
        That(!run.GetBeliefs(ann).Any(belief => belief.Contains("the red one")));
        run.Perceive(ann, Sense.Sight, [hidden]);
        run.Until(() => run.GetBeliefs(ann).Any(belief => belief.Contains("the red one")));
    }
}
