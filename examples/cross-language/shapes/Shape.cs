using System;

namespace Shapes
{
    /// <summary>A figure that draws itself in characters. Subclasses only say which points it covers.</summary>
    public abstract class Shape
    {
        protected Shape(int size)
        {
            Size = size;
        }

        /// <summary>How far the figure reaches from its centre.</summary>
        public int Size { get; }

        /// <summary>Raised for each finished row, from top to bottom.</summary>
        public event Action<string> RowDrawn;

        /// <summary>Draws the figure, and returns the number of points that it covers.</summary>
        public int Draw()
        {
            int covered = 0;
            for (int y = -Size; y <= Size; y++)
            {
                string row = "";
                for (int x = -Size; x <= Size; x++)
                {
                    bool inside = Covers(x, y);
                    row += inside ? Ink(x, y) : "  ";
                    covered += inside ? 1 : 0;
                }
                RowDrawn?.Invoke(row.TrimEnd());
            }
            return covered;
        }

        protected abstract bool Covers(int x, int y);

        /// <summary>The two characters that stand for one point.</summary>
        protected virtual string Ink(int x, int y) => "##";
    }
}
