// The C# side of "bench". It does what the C library's hall.rs does, and prints the same.
// Its arguments are FOLDER runner|moved FPS SECONDS.

using System.Diagnostics;
using System.Globalization;
using Callboard;

const int UntimedSeconds = 5;

var (fps, seconds) =
    (int.Parse(args[2], CultureInfo.InvariantCulture), int.Parse(args[3], CultureInfo.InvariantCulture));
var isMoved = args[1] == "moved";
using var scenario = Scenario.Load(args[0]);
using var run = new Run(scenario, new RunOptions { HostMovesBodies = isMoved });
var moves = new (Thing, Vec3)[isMoved ? run.Poses.Length : 0];

Play(UntimedSeconds);
var start = Stopwatch.GetTimestamp();
var total = Play(seconds);
var elapsed = Stopwatch.GetElapsedTime(start);
Console.WriteLine(FormattableString.Invariant($"{elapsed.TotalMilliseconds:f1} {run.GetStateHash():x16} {total:f0}"));

double Play(int duration)
{
    var sum = 0.0;
    for (var frame = 0; frame < duration * fps; frame++)
    {
        run.Advance(1.0 / fps);
        var poses = run.Poses;
        foreach (ref readonly var pose in poses)
        {
            sum += pose.Position.X;
        }
        for (var i = 0; i < moves.Length; i++)
        {
            moves[i] = (poses[i].Actor, poses[i].Position);
        }
        run.Move(moves);
    }
    return sum;
}
