#nullable enable

using System;
using Callboard.Interop;

namespace Callboard
{
    /// <summary>Something that the library keeps until it is disposed of. Use it from one thread at a time.</summary>
    public abstract class NativeObject : IDisposable
    {
        private bool isDisposed;

        private protected NativeObject() { }

        /// <summary>Frees one that was never disposed of.</summary>
        ~NativeObject()
        {
            // If it was never made, that may be because the library is missing.
            if (IsMade)
            {
                Destroy();
            }
        }

        private protected abstract bool IsMade { get; }

        /// <summary>Frees it. Any later call on it throws <see cref="ObjectDisposedException"/>.</summary>
        public void Dispose()
        {
            if (!isDisposed)
            {
                isDisposed = true;
                Destroy();
            }
            GC.SuppressFinalize(this);
        }

        private protected abstract void Destroy();

        internal T Open<T>(T handle) => isDisposed ? throw new ObjectDisposedException(GetType().Name) : handle;

        /// <summary>
        /// This and <see cref="Keep"/> hold the finaliser off until a call is over, and its answer copied.
        /// </summary>
        internal void Check(ResultCode result) => CallboardException.ThrowIf(Keep(result));

        internal T Keep<T>(T answer)
        {
            GC.KeepAlive(this);
            return answer;
        }
    }

    /// <summary>The library has refused something. The message gives the place, the cause and what to do.</summary>
    public sealed class CallboardException : Exception
    {
        internal CallboardException(ResultCode code, string message) : base(message) => Code = code;

        /// <summary>What sort of fault it was.</summary>
        public ResultCode Code { get; }

        internal static unsafe void ThrowIf(ResultCode result)
        {
            if (result != ResultCode.Ok)
            {
                throw new CallboardException(result, Vocabulary.Copy(Native.cb_last_error()));
            }
        }
    }
}
