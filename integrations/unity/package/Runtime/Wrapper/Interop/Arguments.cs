#nullable enable

using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Callboard.Interop
{
    /// <summary>Native memory for the arguments of one call, so that passing text makes no garbage.</summary>
    internal sealed unsafe class Arguments : IDisposable
    {
        [ThreadStatic] private static Arguments? current;

        private readonly List<IntPtr> blocks = new List<IntPtr>(16);

        /// <summary>The library never calls back, so one for each thread is enough.</summary>
        public static Arguments Begin() => current ??= new Arguments();

        public void Dispose()
        {
            foreach (var block in blocks)
            {
                Marshal.FreeHGlobal(block);
            }
            blocks.Clear();
        }

        public T* Array<T>(int count) where T : unmanaged
        {
            var block = Marshal.AllocHGlobal(checked(sizeof(T) * Math.Max(count, 1)));
            blocks.Add(block);
            return (T*)block;
        }

        public byte* Bytes(ReadOnlySpan<byte> bytes)
        {
            var copy = Array<byte>(bytes.Length);
            bytes.CopyTo(new Span<byte>(copy, bytes.Length));
            return copy;
        }

        public byte* Text(string? text)
        {
            if (text == null)
            {
                return null;
            }
            if (text.Contains('\0'))
            {
                throw new CallboardException(
                    ResultCode.BadArgument, $"the text \"{text.Replace("\0", "\\0")}\" has a zero in it");
            }
            var length = Encoding.UTF8.GetByteCount(text);
            var bytes = Array<byte>(length + 1);
            bytes[Encoding.UTF8.GetBytes(text, new Span<byte>(bytes, length))] = 0;
            return bytes;
        }

        public CbPair* Pairs(ReadOnlySpan<(string Name, string Value)> pairs)
        {
            var copy = Array<CbPair>(pairs.Length);
            for (var i = 0; i < pairs.Length; i++)
            {
                copy[i] = new CbPair { name = Text(pairs[i].Name), value = Text(pairs[i].Value) };
            }
            return copy;
        }

        public CbTriangle* Triangles(ReadOnlySpan<Triangle> triangles)
        {
            var copy = Array<CbTriangle>(triangles.Length);
            for (var i = 0; i < triangles.Length; i++)
            {
                copy[i] = new CbTriangle { a = triangles[i].A.Raw, b = triangles[i].B.Raw, c = triangles[i].C.Raw };
            }
            return copy;
        }

        public CbThing* Things(ReadOnlySpan<Thing> things) => (CbThing*)Bytes(MemoryMarshal.AsBytes(things));

        public CbValue Value(in Value value) => new CbValue
        {
            type = value.Kind,
            flag = Flag(value.Flag),
            number = value.Number,
            text = Text(value.Text),
            thing = value.Thing.Raw,
            things = Things(value.Things),
            thing_count = (uint)value.Things.Length,
        };

        public static byte Flag(bool flag) => flag ? (byte)1 : (byte)0;
    }
}
