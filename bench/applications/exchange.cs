// Matches orders in the books of a small stock exchange, and keeps the traders' accounts.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

class Order {
    public int Id, Quantity;
    public bool Buys;
    public decimal Price;
    public string Trader;
}

class TradeEventArgs : EventArgs {
    public string Symbol, Buyer, Seller;
    public decimal Price;
    public int Quantity;
}

class Book {
    readonly string symbol;
    readonly SortedDictionary<decimal, LinkedList<Order>> asks = new SortedDictionary<decimal, LinkedList<Order>>(),
        bids = new SortedDictionary<decimal, LinkedList<Order>>(Comparer<decimal>.Create((a, b) => b.CompareTo(a)));
    readonly Dictionary<int, LinkedListNode<Order>> resting = new Dictionary<int, LinkedListNode<Order>>();

    public Book(string symbol) { this.symbol = symbol; }
    public event EventHandler<TradeEventArgs> Traded;

    public void Submit(Order order) {
        if (order.Quantity <= 0) throw new ArgumentException("An order needs a quantity.");
        var opposite = order.Buys ? asks : bids;
        while (order.Quantity > 0 && opposite.Count > 0) {
            Order best = opposite.First().Value.First.Value;
            if (order.Buys ? best.Price > order.Price : best.Price < order.Price) break;
            int quantity = Math.Min(order.Quantity, best.Quantity);
            order.Quantity -= quantity;
            if ((best.Quantity -= quantity) == 0) Cancel(best.Id);
            Traded?.Invoke(this, new TradeEventArgs {
                Symbol = symbol, Price = best.Price, Quantity = quantity,
                Buyer = (order.Buys ? order : best).Trader, Seller = (order.Buys ? best : order).Trader,
            });
        }
        if (order.Quantity == 0) return;
        var own = order.Buys ? bids : asks;
        LinkedList<Order> level;
        if (!own.TryGetValue(order.Price, out level)) own.Add(order.Price, level = new LinkedList<Order>());
        resting.Add(order.Id, level.AddLast(order));
    }

    public bool Cancel(int id) {
        LinkedListNode<Order> node;
        if (!resting.TryGetValue(id, out node)) return false;
        LinkedList<Order> level = node.List;
        level.Remove(node);
        if (level.Count == 0) (node.Value.Buys ? bids : asks).Remove(node.Value.Price);
        return resting.Remove(id);
    }
}

static class Program {
    static uint seed = 5;
    static int Next(int limit) => (int)(((seed = seed * 1664525 + 1013904223) >> 8) % limit);

    static void Main(string[] args) {
        string[] symbols = { "ORE", "OIL", "TEA", "TIN" }, traders = Enumerable.Range(1, 12).Select(n => "desk-" + n).ToArray();
        var cash = traders.ToDictionary(name => name, name => 0m);
        var volume = symbols.ToDictionary(name => name, name => 0L);
        var books = symbols.Select(symbol => new Book(symbol)).ToList();
        foreach (Book book in books) {
            book.Traded += (_, trade) => volume[trade.Symbol] += trade.Quantity;
            book.Traded += (_, trade) => {
                decimal worth = trade.Price * trade.Quantity, fee = Math.Round(worth * 0.0015m, 2);
                cash[trade.Buyer] -= worth + fee;
                cash[trade.Seller] += worth - fee;
            };
        }
        int refused = 0, cancelled = 0, count = args.Length > 0 ? int.Parse(args[0]) : 1200000;
        for (int id = 0; id < count; id++) {
            bool buys = Next(2) == 0;
            var order = new Order {
                Id = id, Buys = buys, Quantity = Next(2000), Trader = traders[Next(traders.Length)],
                Price = 100m + (Next(200) - (buys ? 140 : 60)) * 0.05m,
            };
            try { books[id % books.Count].Submit(order); }
            catch (ArgumentException) { refused++; }
            if (id >= 4000 && books[id % books.Count].Cancel(id - 4000)) cancelled++;
        }
        Console.WriteLine($"{refused} refused, {cancelled} cancelled; " + string.Join(", ", volume.Select(it => $"{it.Key} {it.Value}")));
        foreach (var account in cash.OrderByDescending(it => it.Value))
            Console.WriteLine(string.Format(CultureInfo.InvariantCulture, "{0,-8}{1,20:N2}", account.Key, account.Value));
    }
}
