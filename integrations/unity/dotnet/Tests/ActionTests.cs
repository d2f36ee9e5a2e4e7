namespace Callboard.Tests;

internal static class ActionTests
{
    public static void OneOfTheGamesWaitsForItsAnswer()
    {
        using var run = Shop.Open();
        var request = run.AtTheTill();
        Equal((run.Find("Ann"), run.Find("the till"), true, 10f),
            (request.Actor, request.Args[0].Thing, request.NeedsAnswer, request.DurationSeconds));
        run.Play(20);
        That(!run.Holds("the till is counted"));
        run.Done(request.Ticket);
        run.Until(() => run.Events.ToArray()
            .Any(own => own is { Kind: "said", Words: "That's all for today." } && own.Actor == request.Actor));
        That(run.Holds("the till is counted"));
    }

    public static void AFailureIsToldWithItsReason()
    {
        using var run = Shop.Open();
        run.Fail(run.AtTheTill().Ticket, "the drawer is stuck – für immer");
        run.Until(() => run.Events.ToArray()
            .Any(own => own.ToString().EndsWith("stuck – für immer", StringComparison.Ordinal)));
    }

    public static void OneThatIsGivenUpIsCancelled()
    {
        using var run = Shop.Open();
        var ticket = run.AtTheTill().Ticket;
        run.Order("Ann", "go to Store");
        run.Until(() => run.Requests.ToArray().Any(own => own.Type == RequestType.Cancel && own.Ticket == ticket));
    }

    public static void GeneratedConstantsCanBeSwitchedOn()
    {
        using var run = Shop.Open();
        var (request, ann) = (run.AtTheTill(), run.Describe(run.Find("Ann")));
        That(request.ActionCode is ShopNames.Actions.CountTheTakingsAtCode);
        That(ann is { KindCode: ShopNames.Kinds.ShopkeeperCode, Kind: ShopNames.Kinds.Shopkeeper });
    }
}
