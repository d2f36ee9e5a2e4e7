namespace Callboard.Tests;

internal static class FrameTests
{
    public static void EastIsXUpIsYAndNorthIsZ()
    {
        using var run = Shop.Open();
        Near(new(9, 0, 6), run.Describe(run.Find("the till")).Position!.Value);
        run.Move(run.Find("Ben"), new Vec3(9, 0, 1));
        run.Order("Ben", "go to the till");
        run.Play(2);
        var ben = run.Pose("Ben");
        That(ben.Position.Z > 2 && ben.Velocity.Z > 0.5 && ben.Facing.Z > 0.9 && ben.Gaze.Z > 0.9);
    }

    public static void ScaleAndOriginCanBeChanged()
    {
        using var run = Shop.Open(new RunOptions { Axes = { UnitsPerMetre = 10, Origin = (1, 2, 0) } });
        Near(new(80, 0, 40), run.Describe(run.Find("the till")).Position!.Value);
    }

    public static void AWalkerMovesInEveryFrameThoughStepsAreRarer()
    {
        using var run = Shop.Open();
        run.Order("Ann", "go to the way out");
        run.Until(() => run.Pose("Ann").Position.X < 9);
        for (var frame = 0; frame < 20; frame++)
        {
            Vector3 before = run.Pose("Ann").Position;
            run.Advance(0.01);
            That((before - run.Pose("Ann").Position).magnitude is > 0.005f and < 0.025f);
        }
        That(run.Pose("Ann") is { Gait: Gait.Steady, Face: Face.Neutral, Status: Status.Inside, IsPresent: true });
        Equal(Gait.Standing, run.Pose("Ben").Gait);
    }

    public static void FearShowsInFaceAndGait()
    {
        using var scenario = Scenario.Load(CommandLineTests.Hospital, settings: [("fear", "100"), ("ignition", "1")]);
        using var run = new Run(scenario);
        run.Until(() => run.Pose("Kim") is { Face: Face.Frightened, Gait: Gait.Hurrying or Gait.Running });
    }

    public static void TheLastFrameIsReadWhileTheNextIsMade()
    {
        using var run = Shop.Open();
        var before = run.Time;
        run.BeginStep(1);
        That(run.IsStepBegun && run.Time == before && run.Poses.Length == 2);
        Refused(ResultCode.Refused, "begun", () => run.Advance(1));
        run.FinishStep();
        That(Math.Abs(run.Time - before - 1) < 1e-6);
    }

    public static void LinesAreInUnitysAxes()
    {
        using var run = Shop.Open();
        var depths = run.GetLines(Layer.Walls).ToArray().SelectMany(line => new[] { line.From.Z, line.To.Z }).ToList();
        That(depths.Min() is > -0.6f and < 0.2f && depths.Max() is > 7.8f and < 8.6f);
        Equal(run.GetLines(Layer.Bodies).Length, 2 * run.GetLines(Layer.Bodies, run.Find("Ann")).Length);
    }
}
