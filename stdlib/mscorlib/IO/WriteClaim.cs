using System.Collections.Generic;

namespace System.IO
{
    /// One stream's hold on a file that it writes. The system's locks cannot keep out writers and still admit readers.
    internal sealed class WriteClaim
    {
        private static readonly List<WriteClaim> held = new List<WriteClaim>();

        private long device, inode;
        private bool shared;

        /// Null if the file has a writer already, unless both allow it.
        public static WriteClaim Take(FileStatus file, bool shared)
        {
            var claim = new WriteClaim { device = file.Device, inode = file.Inode, shared = shared };
            lock (held)
            {
                foreach (WriteClaim other in held)
                    if (other.device == file.Device && other.inode == file.Inode && !(shared && other.shared))
                        return null;
                held.Add(claim);
            }
            return claim;
        }

        public void Release()
        {
            lock (held) held.Remove(this);
        }
    }
}
