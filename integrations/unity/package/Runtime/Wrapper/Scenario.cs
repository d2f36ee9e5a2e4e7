#nullable enable

using System.Collections.Generic;
using Callboard.Interop;
using static Callboard.Interop.Native;

namespace Callboard
{
    /// <summary>A plan, a cast and behaviour, compiled once for any number of runs, which go on without it.</summary>
    public sealed unsafe class Scenario : NativeObject
    {
        private readonly CbScenario handle;

        private Scenario(
            string? folder, IReadOnlyDictionary<string, byte[]>? files, Level? level, (string, string)[] settings)
        {
            using var args = Arguments.Begin();
            CbScenarioDef def;
            Check(cb_scenario_def_init((uint)sizeof(CbScenarioDef), &def));
            def.folder = args.Text(folder);
            def.level = level?.Handle ?? default;
            def.settings = args.Pairs(settings);
            def.setting_count = (uint)settings.Length;
            if (files != null)
            {
                def.files = args.Array<CbFile>(files.Count);
                foreach (var (name, bytes) in files)
                {
                    var file = def.files + def.file_count++;
                    file->name = args.Text(name);
                    file->bytes = args.Bytes(bytes);
                    file->byte_count = (uint)bytes.Length;
                }
            }

            CbScenario made;
            Check(cb_scenario_create(&def, &made));
            System.GC.KeepAlive(level);
            handle = made;
            CbScenarioInfo info;
            Check(cb_scenario_info(handle, (uint)sizeof(CbScenarioInfo), &info));
            (Name, Warnings) = (Vocabulary.Copy(info.name), Vocabulary.Copy(info.warnings, info.warning_count));
            (Kinds, Actions) =
                (Vocabulary.Copy(info.kinds, info.kind_count), Vocabulary.Copy(info.actions, info.action_count));
        }

        /// <summary>As scenario.toml gives it, or else the folder's.</summary>
        public string Name { get; }

        /// <summary>What was doubtful, but did not stop it from loading.</summary>
        public IReadOnlyList<string> Warnings { get; }

        /// <summary>Those that it declares or uses.</summary>
        public IReadOnlyList<string> Kinds { get; }

        /// <summary>Each is a phrase with _ for each slot, such as "close _".</summary>
        public IReadOnlyList<string> Actions { get; }

        internal CbScenario Handle => Open(handle);

        private protected override bool IsMade => handle.generation != 0;

        /// <summary>Reads the one in a folder. Settings are as the command line's --set takes them.</summary>
        public static Scenario Load(
            string folder, Level? level = null, params (string Name, string Value)[] settings) =>
            new Scenario(folder, null, level, settings);

        /// <summary>The same, from files that are in memory, each under its name, such as "scenario.toml".</summary>
        public static Scenario FromFiles(
            IReadOnlyDictionary<string, byte[]> files, Level? level = null,
            params (string Name, string Value)[] settings) =>
            new Scenario(null, files, level, settings);

        private protected override void Destroy() => cb_scenario_destroy(handle);
    }
}
