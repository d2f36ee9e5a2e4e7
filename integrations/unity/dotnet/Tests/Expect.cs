using System.Runtime.CompilerServices;

namespace Callboard.Tests;

internal static class Expect
{
    public static void That(bool condition, [CallerArgumentExpression(nameof(condition))] string what = "")
    {
        if (!condition)
        {
            throw new InvalidOperationException(what);
        }
    }

    public static void Equal<T>(T expected, T actual) =>
        That(Equals(expected, actual), $"expected {expected}, and got {actual}");

    public static void Near(Vector3 expected, Vector3 actual, float within = 0.01f) =>
        That((expected - actual).magnitude <= within, $"expected {expected}, and got {actual}");

    public static void Has(string part, string text) => That(text.Contains(part), $"\"{part}\" is not in: {text}");

    public static T Throws<T>(Action call) where T : Exception
    {
        try
        {
            call();
        }
        catch (T thrown)
        {
            return thrown;
        }
        throw new InvalidOperationException($"no {typeof(T).Name} was thrown");
    }

    public static void Refused(ResultCode code, string cause, Action call)
    {
        var refusal = Throws<CallboardException>(call);
        Has(cause, refusal.Message);
        Equal(code, refusal.Code);
    }

    /// <summary>Takes frames until it holds.</summary>
    public static void Until(Action frame, Func<bool> holds, [CallerArgumentExpression(nameof(holds))] string what = "")
    {
        for (var frames = 0; !holds(); frames++)
        {
            That(frames < 20_000, $"it never came about: {what}");
            frame();
        }
    }
}
