using System;
using System.Linq;

static class Program
{
    static void Main()
    {
        Console.WriteLine(Console.ReadLine().Trim().Split(' ').Sum(long.Parse));
    }
}
