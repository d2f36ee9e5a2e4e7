#nullable enable

using System;
using Callboard.Interop;
using static Callboard.Interop.Native;

namespace Callboard
{
    /// <summary>A scene in which a script is waiting.</summary>
    public readonly struct ScriptScene
    {
        internal unsafe ScriptScene(in CbScene raw, Vocabulary words) =>
            (Script, Name, Since) = (words.Word(raw.script), words.Word(raw.name), raw.since_s);

        /// <summary>The name of its script.</summary>
        public string Script { get; }

        /// <summary>Its own.</summary>
        public string Name { get; }

        /// <summary>When the script came to it, in simulated seconds.</summary>
        public double Since { get; }
    }

    /// <summary>An objective, as it stands.</summary>
    public readonly struct Objective
    {
        internal unsafe Objective(in CbObjective raw, Vocabulary words)
        {
            (Name, Standing, Points) = (words.Word(raw.name), raw.standing, raw.points);
            MetAt = raw.standing == Standing.Met ? raw.met_at_s : (double?)null;
        }

        /// <summary>As the scenario words it.</summary>
        public string Name { get; }

        /// <summary>How far it has got.</summary>
        public Standing Standing { get; }

        /// <summary>When it was met, in simulated seconds.</summary>
        public double? MetAt { get; }

        /// <summary>What it is worth.</summary>
        public float Points { get; }
    }

    // Driving scripts, and asking about the truth.
    public sealed unsafe partial class Run
    {
        /// <summary>The labels of the choices that scripts are now waiting on.</summary>
        public string[] GetChoices()
        {
            byte** labels;
            uint count;
            Check(cb_run_choices(Handle, &labels, &count));
            return Keep(Vocabulary.Copy(labels, count));
        }

        /// <summary>Takes one of them.</summary>
        public void Choose(string label)
        {
            using var args = Arguments.Begin();
            Check(cb_run_choose(Handle, args.Text(label)));
        }

        /// <summary>
        /// Carries out a line such as a scene has: "start the night round", "make the side door locked".
        /// </summary>
        public void Direct(string line)
        {
            using var args = Arguments.Begin();
            Check(cb_run_direct(Handle, args.Text(line)));
        }

        /// <summary>The value of a condition or any other expression, such as "every Patient is safe".</summary>
        public Value Query(string expression)
        {
            using var args = Arguments.Begin();
            CbValue value;
            Check(cb_run_query(Handle, args.Text(expression), &value));
            return Keep(new Value(value, words));
        }

        /// <summary>Those of all the scripts that are running, the longest waiting first.</summary>
        public ScriptScene[] GetScenes()
        {
            CbScene* all;
            uint count;
            Check(cb_run_scenes(Handle, (uint)sizeof(CbScene), &all, &count));
            var scenes = new ScriptScene[count];
            foreach (ref var scene in scenes.AsSpan())
            {
                scene = new ScriptScene(*all++, words);
            }
            return Keep(scenes);
        }

        /// <summary>In the order in which they are declared.</summary>
        public Objective[] GetObjectives()
        {
            CbObjective* all;
            uint count;
            Check(cb_run_objectives(Handle, (uint)sizeof(CbObjective), &all, &count));
            var objectives = new Objective[count];
            foreach (ref var objective in objectives.AsSpan())
            {
                objective = new Objective(*all++, words);
            }
            return Keep(objectives);
        }

        /// <summary>Those that are monitored or asserted, and hold, such as "fire in Room 4".</summary>
        public string[] GetSituations()
        {
            byte** situations;
            uint count;
            Check(cb_run_situations(Handle, &situations, &count));
            return Keep(Vocabulary.Copy(situations, count));
        }
    }
}
