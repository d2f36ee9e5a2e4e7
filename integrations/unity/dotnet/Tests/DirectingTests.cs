using System.Text;

namespace Callboard.Tests;

internal static class DirectingTests
{
    public static void AnActorFollowsAnOrderAndSaysWhy()
    {
        using var run = Shop.Open();
        run.Order("Ben", "go to Store");
        run.Play(1);
        Has("go to Store", run.Why(run.Find("Ben")).Summary);
        Has("cash up", run.WhyNot(run.Find("Ann"), "cash up").Text);
        run.Until(() => run.Holds("Ben is inside Store"));
    }

    public static void APlayerDecidesForAnActor()
    {
        using var run = Shop.Open();
        var ben = run.Find("Ben");
        run.Play(ben, true);
        run.Close();
        run.Pursue(ben, "go to _", run.Find("Store"));
        run.Until(() => run.Holds("Ben is inside Store"));
        run.Cast(ben, "Shopkeeper");
        run.Until(() => run.Holds("Ben plays Shopkeeper"));
    }

    public static void AScriptIsDrivenToItsEnd()
    {
        using var run = Shop.Open();
        Equal(("Close the shop", "trading"), (run.GetChoices().Single(), run.GetScenes().Single().Name));
        That(run.GetObjectives() is [{ Standing: Standing.Open, MetAt: null }]);
        run.Direct("make the store door open");
        run.Until(() => run.Holds("the store door is open"));
        run.Close();
        Equal(Outcome.Success, run.End());
        That(
            run.GetObjectives() is [{ Name: "The takings are counted", Standing: Standing.Met, MetAt: > 10 and < 60 }]);
    }

    public static void ALoadIsAResetAndGoesOnAlike()
    {
        using var run = Shop.Open();
        var ticket = run.AtTheTill().Ticket;
        var saved = run.Snapshot();
        run.Done(ticket);
        run.End();

        using var other = Shop.Open();
        other.Restore(saved);
        other.Advance(0);
        That(other.IsReset && other.Pose("Ann").IsPlaced);
        other.Done(other.Requests.ToArray().Single(own => own.Action == Shop.Counting).Ticket);
        other.End();
        Equal(run.GetStateHash(), other.GetStateHash());
    }

    public static void FilesInMemoryAreLoadedAndReloaded()
    {
        var files = Directory.GetFiles(Shop.Folder).ToDictionary(path => Path.GetFileName(path), File.ReadAllBytes);
        using var scenario = Scenario.FromFiles(files);
        That(scenario.Name == "shop" && scenario.Kinds.Contains("Till") && scenario.Actions.Contains(Shop.Counting));
        using var run = new Run(scenario);
        files["more.play"] = Encoding.UTF8.GetBytes("situation it is raining\n");
        using var edited = Scenario.FromFiles(files);
        run.Reload(edited);
        run.Direct("assert it is raining");
        run.Until(() => run.GetSituations() is ["it is raining"]);
    }

    public static void TheTrainerChoosesAndRewindsFromTheConsole()
    {
        var recordings = Directory.CreateTempSubdirectory();
        using (var run = Shop.Open())
        {
            var link = new Uri(run.AttachConsole(recordings: recordings.FullName));
            using var client = new HttpClient(new HttpClientHandler { UseProxy = false });
            run.Play(2);
            Command("""{"type": "choose", "label": "Close the shop"}""");
            run.Until(() => run.Pose("Ben").Status == Status.Safe);
            Command("""{"type": "seek", "time_s": 1}""");
            run.Until(() => !run.IsLive && run.Pose("Ben").Status == Status.Inside);

            void Command(string body)
            {
                var reply = client.PostAsync(new Uri(link, "/api/v1/commands" + link.Query), new StringContent(body));
                run.Until(() => reply.Wait(5));
                reply.Result.EnsureSuccessStatusCode();
            }
        }
        recordings.Delete(recursive: true);
    }
}
