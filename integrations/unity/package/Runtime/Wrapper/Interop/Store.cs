#nullable enable

using System;

namespace Callboard.Interop
{
    /// <summary>
    /// An array that is filled afresh each frame, and grows only for a frame that is larger than any before.
    /// </summary>
    internal sealed class Store<T>
    {
        private T[] items = new T[256];
        private int count;

        public ReadOnlySpan<T> Items => items.AsSpan(0, count);

        public void Clear() => count = 0;

        /// <summary>
        /// What was taken earlier keeps the old array if it grows, so only a store that is taken whole has
        /// <see cref="Items"/>.
        /// </summary>
        public Memory<T> Take(int more)
        {
            if (count + more > items.Length)
            {
                items = new T[2 * (count + more)];
            }
            count += more;
            return items.AsMemory(count - more, more);
        }

        public Span<T> Refill(uint total)
        {
            Clear();
            return Take((int)total).Span;
        }
    }
}
