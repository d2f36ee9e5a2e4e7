namespace Callboard.Tests;

internal static class GarbageTests
{
    private static readonly (Thing, Vec3)[] Moves = new (Thing, Vec3)[100];

    /// <summary>
    /// A name, kind or action becomes a string when it is first met, so the second playing is the one to measure.
    /// </summary>
    public static void ADrillWithAllItsEventsRequestsMovesAndAnswersMakesNone()
    {
        using var scenario = Scenario.Load(CommandLineTests.Hospital, settings: [("ignition", "5")]);
        using var run = new Run(
            scenario, new RunOptions { HostMovesBodies = true, HostPerformsActions = true, KeepsAllEvents = true });
        var start = run.Snapshot();
        var first = Play(run);
        run.Restore(start);
        var second = Play(run);

        That(second is { Events: > 500, Requests: > 20, Changes: > 100 }, $"too little happened: {second}");
        Equal(0, second.FramesWithGarbage);
        That(first.FramesWithGarbage is > 0 and < 50, $"of 1000 frames: {first}");
    }

    public static void TheComponentsMakeNone()
    {
        using var scenario = Scenario.Load(Shop.Folder, settings: [("closing", "1")]);
        var simulation = SceneTests.Simulation();
        SceneTests.Put<CallboardActor>("Ben").MovedBy = Mover.Game;
        SceneTests.Put<CallboardActor>("Ann");
        SceneTests.Put<CallboardThing>("the till");
        var (news, bytes) = (0, 0L);
        simulation.Happened += _ => news++;
        simulation.Requested += _ => news++;
        simulation.Begin(scenario);
        SceneTests.Play(0.2);
        var start = simulation.Run!.Snapshot();
        for (var playing = 0; playing < 2; playing++)
        {
            simulation.Run.Restore(start);
            SceneTests.Play(0.2);
            (news, bytes) = (0, GC.GetAllocatedBytesForCurrentThread());
            SceneTests.Play(30);
            bytes = GC.GetAllocatedBytesForCurrentThread() - bytes;
        }
        Equal(0, bytes);
        That(news > 5);
    }

    private static (int FramesWithGarbage, int Events, int Requests, int Changes) Play(Run run)
    {
        var (framesWithGarbage, events, requests, changes) = (0, 0, 0, 0);
        for (var frame = 0; frame < 1000; frame++)
        {
            var before = GC.GetAllocatedBytesForCurrentThread();
            run.BeginStep(0.05);
            run.FinishStep();
            var count = 0;
            foreach (ref readonly var pose in run.Poses)
            {
                if (pose.IsPresent)
                {
                    Moves[count++] = (pose.Actor, pose.Position);
                }
            }
            run.Move(Moves.AsSpan(0, count));
            foreach (ref readonly var request in run.Requests)
            {
                if (request.NeedsAnswer)
                {
                    run.Done(request.Ticket);
                    requests += request.Args.Length;
                }
            }
            foreach (ref readonly var own in run.Events)
            {
                events += own.Text.IsEmpty ? 0 : 1;
            }
            changes += run.Changes.Length;
            run.Set(run.Poses[0].Actor, "radio channel", "ward");
            run.GetLines(Layer.Gates);
            framesWithGarbage += GC.GetAllocatedBytesForCurrentThread() == before ? 0 : 1;
        }
        return (framesWithGarbage, events, requests, changes);
    }
}
