using System.Diagnostics;
using System.Text.Json;

namespace Callboard.Tests;

internal static class CommandLineTests
{
    public const string Hospital = "examples/hospital-fire";

    public static void TheHospitalEndsInTheCommandLinesState()
    {
        using var scenario = Scenario.Load(Hospital);
        using var run = new Run(scenario, new RunOptions { Seed = 3 });
        double[] lengths = [0.016, 0.033, 0, 0.21];
        for (var frame = 0; run.Outcome == Outcome.None; frame++)
        {
            run.BeginStep(lengths[frame % lengths.Length]);
            run.FinishStep();
        }
        using var summary = JsonDocument.Parse(Callboard("run", Hospital, "--seed", "3", "--json"));
        Equal(summary.RootElement.GetProperty("state_hash").GetString(), $"{run.GetStateHash():x16}");
    }

    public static void ItOpensARecording()
    {
        var path = Path.Combine(Directory.CreateTempSubdirectory().FullName, "shop.callboard");
        using var run = Shop.Open();
        run.Record(path);
        run.Close();
        run.End();
        run.FinishRecording();
        Has("Ann counts the takings", Callboard("play", path));
        Directory.Delete(Path.GetDirectoryName(path)!, recursive: true);
    }

    private static string Callboard(params string[] arguments)
    {
        var program = Environment.GetEnvironmentVariable("CALLBOARD") ?? "target/debug/callboard";
        using var process = Process.Start(new ProcessStartInfo(program, arguments) { RedirectStandardOutput = true })!;
        return process.StandardOutput.ReadToEnd();
    }
}
