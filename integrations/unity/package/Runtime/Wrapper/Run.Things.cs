#nullable enable

using System;
using System.Collections.Generic;
using Callboard.Interop;
using static Callboard.Interop.Native;

namespace Callboard
{
    // Finding, adding and changing things, and the level that they are on.
    public sealed unsafe partial class Run
    {
        private readonly Store<Line> lines = new Store<Line>();

        /// <summary>The first thing or actor with this name, in any letter case.</summary>
        public Thing Find(string name)
        {
            Check(Find(name, out var thing));
            return thing;
        }

        /// <summary>The same, for one that may not be there.</summary>
        public bool TryFind(string name, out Thing thing)
        {
            var result = Find(name, out thing);
            Check(result == ResultCode.NotFound ? ResultCode.Ok : result);
            return result == ResultCode.Ok;
        }

        /// <summary>Its name, kind and position.</summary>
        public ThingInfo Describe(Thing thing)
        {
            CbThingInfo info;
            Check(cb_thing_info(Handle, thing.Raw, (uint)sizeof(CbThingInfo), &info));
            return Keep(new ThingInfo(info, words));
        }

        /// <summary>Every thing, and then every actor.</summary>
        public ThingInfo[] GetThings()
        {
            CbThingInfo* all;
            uint count;
            Check(cb_run_things(Handle, (uint)sizeof(CbThingInfo), &all, &count));
            var things = new ThingInfo[count];
            foreach (ref var thing in things.AsSpan())
            {
                thing = new ThingInfo(*all++, words);
            }
            return Keep(things);
        }

        /// <summary>Adds a prop or an actor, which is there at once. With no name, it is given one.</summary>
        public Thing Add(string kind, string? name, Vec3 at)
        {
            using var args = Arguments.Begin();
            CbThing thing;
            Check(cb_run_add(Handle, args.Text(kind), args.Text(name), at.Raw, &thing));
            return new Thing(thing);
        }

        /// <summary>
        /// Adds an actor with no will of its own, whom the others see and queue with, and whom you move.
        /// </summary>
        public Thing AddPlayer(string? name, Vec3 at)
        {
            using var args = Arguments.Begin();
            CbThing player;
            Check(cb_run_add_player(Handle, args.Text(name), at.Raw, &player));
            return new Thing(player);
        }

        /// <summary>A prop is off the stage until it is next moved. An actor is gone for good.</summary>
        public void Remove(Thing thing) => Check(cb_thing_remove(Handle, thing.Raw));

        /// <summary>Says where an actor or a prop now is.</summary>
        public void Move(Thing thing, Vec3 to)
        {
            var move = new CbMove { thing = thing.Raw, position = to.Raw };
            Check(cb_run_move(Handle, (uint)sizeof(CbMove), &move, 1));
        }

        /// <summary>
        /// Says so of many in one call. One that is refused does not keep the others from being made.
        /// </summary>
        public void Move(ReadOnlySpan<(Thing Thing, Vec3 To)> moves)
        {
            using var args = Arguments.Begin();
            var copy = args.Array<CbMove>(moves.Length);
            for (var i = 0; i < moves.Length; i++)
            {
                copy[i] = new CbMove { thing = moves[i].Thing.Raw, position = moves[i].To.Raw };
            }
            Check(cb_run_move(Handle, (uint)sizeof(CbMove), copy, (uint)moves.Length));
        }

        /// <summary>One of its qualities, such as "open".</summary>
        public Value Get(Thing thing, string quality)
        {
            using var args = Arguments.Begin();
            CbValue value;
            Check(cb_thing_get(Handle, thing.Raw, args.Text(quality), &value));
            return Keep(new Value(value, words));
        }

        /// <summary>Every quality that its kind has.</summary>
        public Dictionary<string, Value> GetQualities(Thing thing)
        {
            CbQuality* all;
            uint count;
            Check(cb_thing_qualities(Handle, thing.Raw, (uint)sizeof(CbQuality), &all, &count));
            var qualities = new Dictionary<string, Value>();
            for (var i = 0; i < count; i++)
            {
                qualities[words.Word(all[i].name)] = new Value(all[i].value, words);
            }
            return Keep(qualities);
        }

        /// <summary>Gives a quality a value.</summary>
        public void Set(Thing thing, string quality, Value value)
        {
            using var args = Arguments.Begin();
            Check(cb_thing_set(Handle, thing.Raw, args.Text(quality), args.Value(value)));
        }

        /// <summary>
        /// Bakes the box between two corners again, in a run on a 3D level. Give all the triangles that now touch it.
        /// </summary>
        public void Rebake(Vec3 corner, Vec3 opposite, ReadOnlySpan<Triangle> triangles)
        {
            using var args = Arguments.Begin();
            Check(cb_run_rebake(Handle, corner.Raw, opposite.Raw, args.Triangles(triangles), (uint)triangles.Length));
        }

        /// <summary>
        /// For debug drawing. Bodies, routes and sight are those of one actor, or else of all. The next call writes
        /// over them.
        /// </summary>
        public ReadOnlySpan<Line> GetLines(Layer layer, Thing actor = default)
        {
            CbLine* all;
            uint count;
            Check(cb_run_lines(Handle, layer, actor.Raw, &all, &count));
            foreach (ref var line in lines.Refill(count))
            {
                line = new Line(*all++);
            }
            return lines.Items;
        }

        private ResultCode Find(string name, out Thing thing)
        {
            using var args = Arguments.Begin();
            CbThing found;
            var result = cb_run_find(Handle, args.Text(name), &found);
            thing = new Thing(found);
            return result;
        }
    }
}
