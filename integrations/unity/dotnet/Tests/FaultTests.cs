using System.Net.Sockets;
using System.Runtime.CompilerServices;

namespace Callboard.Tests;

internal static class FaultTests
{
    public static void AFaultyScenarioGivesItsPlaceAndCause()
    {
        var files = Directory.GetFiles(Shop.Folder).ToDictionary(path => Path.GetFileName(path), File.ReadAllBytes);
        files["more.play"] = "\nkind Cart is a Obstcle\n"u8.ToArray();
        Refused(ResultCode.Refused, "more.play:2", () => Scenario.FromFiles(files));
        Refused(ResultCode.Refused, "nowhere", () => Scenario.Load("nowhere"));
    }

    public static void AnInputThatMakesNoSenseThrowsAndChangesNothing()
    {
        using Run run = Shop.Open(), other = Shop.Open();
        Refused(ResultCode.Refused, "juggle", () => run.Order("Ben", "juggle"));
        Refused(ResultCode.Refused, "open", () => run.Set(run.Find("the store door"), "opne", true));
        Refused(ResultCode.Refused, "not an actor", () => run.Why(run.Find("the till")));
        Refused(ResultCode.Refused, "Ben", () => run.Move(run.Find("Ben"), new Vec3(float.NaN, 0, 0)));
        Refused(ResultCode.NotFound, "Zed", () => run.Find("Zed"));
        Refused(ResultCode.Stale, "zero", () => run.Remove(default));
        Refused(ResultCode.Stale, "another run", () => run.Remove(other.Find("Ben")));
        Refused(ResultCode.BadArgument, "null", () => run.Choose(null!));
        Refused(ResultCode.BadArgument, "zero", () => run.Find("Ben\0jamin"));
        Refused(ResultCode.BadArgument, "layer", () => run.GetLines((Layer)99));
        Throws<CallboardException>(() => run.Advance(double.NaN));
        Throws<CallboardException>(() => run.Restore([1, 2, 3]));
        That(!run.TryFind("Zed", out var none) && none.IsNone);
        run.Play(1);
        other.Play(1);
        Equal(other.GetStateHash(), run.GetStateHash());
    }

    public static void AThreadWithASmallStackCanLoadAndRun()
    {
        var actors = 0;
        var thread = new Thread(Play, maxStackSize: 512 * 1024);
        thread.Start();
        thread.Join();
        That(actors > 10);

        void Play()
        {
            using var run = Shop.Open(folder: CommandLineTests.Hospital);
            run.Order("Kim", "take Ms Tanaka to the refuge, and do not use the lift");
            run.Play(1);
            actors = run.Poses.Length;
        }
    }

    public static void WhatIsDisposedOfThrowsAndItsLastFrameStays()
    {
        var (scenario, level) = (Scenario.Load(Shop.Folder), new Level());
        var run = new Run(scenario);
        var poses = run.Poses;
        var at = poses[0].Position;
        run.BeginStep(5);
        foreach (var own in new IDisposable[] { scenario, level, run, run })
        {
            own.Dispose();
        }
        Throws<ObjectDisposedException>(() => run.Advance(1));
        Throws<ObjectDisposedException>(() => _ = new Run(scenario));
        Throws<ObjectDisposedException>(() => Scenario.Load(Shop.Folder, level));
        Near(at, poses[0].Position);
    }

    public static void ARunIsFreedWhetherItIsDisposedOfOrForgotten()
    {
        var recordings = Directory.CreateTempSubdirectory();
        foreach (var isDisposedOf in new[] { true, false })
        {
            var port = Serve(recordings.FullName, isDisposedOf);
            if (!isDisposedOf)
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
            }
            Throws<SocketException>(() => new TcpClient("127.0.0.1", port).Dispose());
        }
        recordings.Delete(recursive: true);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static int Serve(string recordings, bool isDisposedOf)
    {
        var run = Shop.Open();
        var port = new Uri(run.AttachConsole(recordings: recordings)).Port;
        new TcpClient("127.0.0.1", port).Dispose();
        if (isDisposedOf)
        {
            run.Dispose();
        }
        GC.KeepAlive(run);
        return port;
    }
}
