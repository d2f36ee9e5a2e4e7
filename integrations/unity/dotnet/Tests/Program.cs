// Runs every public method of each class named *Tests, or those whose names have the argument in them.
// It is run from the repository's root.

using System.Reflection;

var tests = Assembly.GetExecutingAssembly().GetTypes()
    .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
    .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
    .Select(method => (Name: $"{method.DeclaringType!.Name}.{method.Name}", Run: method.CreateDelegate<Action>()))
    .Where(test => args.All(test.Name.Contains))
    .ToList();
var failures = 0;
foreach (var (name, run) in tests)
{
    try
    {
        run();
        That(PlayerLoop.Faults.Count == 0, string.Join('\n', PlayerLoop.Faults));
        Console.WriteLine($"ok      {name}");
    }
    catch (Exception failure)
    {
        failures++;
        Console.WriteLine($"FAILED  {name}\n{failure}");
    }
    PlayerLoop.Unload();
}
Console.WriteLine($"{tests.Count - failures} passed, {failures} failed");
return failures == 0 && tests.Count > 0 ? 0 : 1;
