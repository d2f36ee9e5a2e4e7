using System.Runtime.CompilerServices;

namespace Callboard.Tests;

/// <summary>The sample's scenario, and short ways to play a run.</summary>
internal static class Shop
{
    public const string Assets = "integrations/unity/package/Samples~/Shop/StreamingAssets";
    public const string Folder = Assets + "/shop";
    public const string Counting = "count the takings at _";
    public const float Frame = 0.04f;

    public static Run Open(RunOptions? options = null, Level? level = null, string folder = Folder)
    {
        using var scenario = Scenario.Load(folder, level);
        var run = new Run(scenario, options);
        run.Play(0.2);
        return run;
    }

    public static void Close(this Run run) => run.Choose("Close the shop");

    public static bool Holds(this Run run, string condition) => run.Query(condition).Flag;

    public static ActorPose Pose(this Run run, string name) =>
        run.Poses.ToArray().Single(pose => pose.Actor == run.Find(name));

    public static void Play(this Run run, double seconds)
    {
        for (var frame = 0; frame < Math.Round(seconds / Frame); frame++)
        {
            run.Advance(Frame);
        }
    }

    public static void Until(
        this Run run, Func<bool> holds, [CallerArgumentExpression(nameof(holds))] string what = "") =>
        Expect.Until(() => run.Advance(Frame), holds, what);

    public static Outcome End(this Run run)
    {
        run.Until(() => run.Outcome != Outcome.None);
        return run.Outcome;
    }

    /// <summary>Plays until Ann asks the game to count the takings.</summary>
    public static Request AtTheTill(this Run run)
    {
        run.HostPerforms(Counting, true);
        run.Close();
        run.Until(() => run.Requests.ToArray().Any(request => request.Action == Counting));
        return run.Requests.ToArray().Single(request => request.Action == Counting);
    }
}
