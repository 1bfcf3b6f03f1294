//===- LayoutPicture.cpp - Draws tiles and routes as SVG ------------------===//

#include "Basic/Printable.h"
#include "Program/LayoutPrinter.h"
#include "llvm/ADT/StringExtras.h"

#include <complex>
#include <set>

using namespace tb;

namespace {

/// Complex, so that turning by a right angle is a product.
using Point = std::complex<double>;

constexpr double CellWidth = 148, CellHeight = 104;
constexpr double TileWidth = 104, TileHeight = 62;
constexpr double Margin = 36, TitleHeight = 24;
/// How far an arch may rise beyond the middle of its tiles.
constexpr double MostRise = 0.75 * CellHeight;

constexpr StringRef Fills[] = {"#cfe3f7", "#d5edd0", "#fbe3c2", "#e6d8f2",
                               "#f8d3d3", "#cdeeea", "#f2efc2", "#f5d6ea"};

constexpr StringRef Definitions = R"(<style>
.layout text { font: 13px sans-serif; text-anchor: middle; fill: #1c2430 }
.layout .title { font-weight: bold; text-anchor: start }
.layout .small { font-size: 11px; fill: #56606e }
.layout .tile { stroke: #56606e }
.layout .relay { fill: #fff; stroke-dasharray: 4 3 }
.layout .route { fill: none; stroke: #1f5fbf; stroke-width: 1.8; marker-end: url(#head) }
.layout .idle { opacity: .35; stroke-dasharray: 2 4 }
.layout .stop { fill: #d9730d }
</style>
<marker id="head" viewBox="0 0 10 10" refX="9" refY="5" markerWidth="5.5" markerHeight="5.5" orient="auto"><path d="M0 0L10 5L0 10z" fill="#1f5fbf"/></marker>
)";

/// One test. Only the part of the grid from the origin to the last tile shows.
class Picture {
public:
  Picture(const Program &Whole, const Test &Drawn, bool WithRanks);

  double width() const { return Columns * CellWidth + 2 * Margin; }
  double height() const { return Rows * CellHeight + 2 * Margin + TitleHeight; }
  void draw(raw_ostream &OS) const;

private:
  Point centre(double X, double Y) const {
    return {Margin + (X + 0.5) * CellWidth,
            TitleHeight + Margin + (Rows - Y - 0.5) * CellHeight};
  }
  void drawAxes(raw_ostream &OS) const;
  void drawTile(raw_ostream &OS, const Tile &T, bool Relays) const;
  std::string arrow(const Tile &From, const Tile &To) const;

  const Program &Whole;
  const Test &Drawn;
  bool WithRanks;
  int64_t Columns = 0, Rows = 0;
};

} // namespace

static std::string escaped(StringRef Text) {
  std::string Escaped;
  llvm::raw_string_ostream OS(Escaped);
  llvm::printHTMLEscaped(
      replaceUnprintable(Text, [](StringRef) { return " "; }), OS);
  return Escaped;
}

static std::string spell(Point P) {
  return formatv("{0:f1} {1:f1}", P.real(), P.imag());
}

/// Text too long for a tile is squeezed into it.
static void drawText(raw_ostream &OS, Point At, StringRef Text,
                     StringRef Class = "") {
  constexpr size_t LongestUnsqueezed = 15;
  OS << formatv(R"(<text x="{0:f1}" y="{1:f1}" class="{2}")", At.real(),
                At.imag(), Class);
  if (Class != "title" && Text.size() > LongestUnsqueezed)
    OS << formatv(R"( textLength="{0:f0}" lengthAdjust="spacingAndGlyphs")",
                  TileWidth - 8);
  OS << '>' << escaped(Text) << "</text>\n";
}

/// Where a ray from the centre of a tile leaves it.
static Point edge(Point Centre, Point Direction) {
  constexpr double Gap = 2;
  return Centre +
         Direction /
             std::max(std::abs(Direction.real()) / (TileWidth / 2 + Gap),
                      std::abs(Direction.imag()) / (TileHeight / 2 + Gap));
}

Picture::Picture(const Program &Whole, const Test &Drawn, bool WithRanks)
    : Whole(Whole), Drawn(Drawn), WithRanks(WithRanks) {
  for (const Tile &T : Drawn.Placed.Tiles) {
    Columns = std::max<int64_t>(Columns, T.X + 1);
    Rows = std::max<int64_t>(Rows, T.Y + 1);
  }
}

void Picture::drawAxes(raw_ostream &OS) const {
  std::set<int32_t> Xs, Ys;
  for (const Tile &T : Drawn.Placed.Tiles) {
    Xs.insert(T.X);
    Ys.insert(T.Y);
  }
  for (const int32_t X : Xs)
    drawText(OS, {centre(X, 0).real(), height() - 6},
             "x = " + std::to_string(X), "small");
  for (const int32_t Y : Ys)
    drawText(OS, {Margin / 2, centre(0, Y).imag() + 4},
             "y = " + std::to_string(Y), "small");
}

void Picture::drawTile(raw_ostream &OS, const Tile &T, bool Relays) const {
  const Point Centre = centre(T.X, T.Y),
              Corner = Centre - Point(TileWidth, TileHeight) / 2.0;
  OS << formatv(
      R"(<rect x="{0:f0}" y="{1:f0}" width="{2:f0}" height="{3:f0}" rx="7" )",
      Corner.real(), Corner.imag(), TileWidth, TileHeight);
  if (T.Code)
    OS << formatv("class=\"tile\" fill=\"{0}\"/>\n",
                  Fills[*T.Code % std::size(Fills)]);
  else
    OS << "class=\"tile relay\"/>\n";
  drawText(OS, Centre + Point(0, -14), T.On.str(WithRanks), "small");
  drawText(OS, Centre + Point(0, 4),
           T.Code ? Whole.Variants[*T.Code].Kernel : "relay");
  if (T.Code && !Whole.Variants[*T.Code].Constants.empty())
    drawText(OS, Centre + Point(0, 21), Whole.Variants[*T.Code].Constants,
             "small");
  if (Relays)
    OS << formatv("<circle class=\"stop\" cx=\"{0:f0}\" cy=\"{1:f0}\" "
                  "r=\"4\"><title>relays</title></circle>\n",
                  Corner.real() + 11, Corner.imag() + 11);
}

/// Arrows keep to their left, so that the two directions stay apart, and arch
/// over the tiles that they pass.
std::string Picture::arrow(const Tile &From, const Tile &To) const {
  const Point Start = centre(From.X, From.Y), End = centre(To.X, To.Y);
  if (Start == End) {
    const Point Top = edge(Start, {0, -1});
    return formatv("M{0}C{1} {2} {3}", spell(Top + Point(-12, 0)),
                   spell(Top + Point(-26, -34)), spell(Top + Point(26, -34)),
                   spell(Top + Point(12, 0)));
  }
  const Point Along = (End - Start) / std::abs(End - Start),
              Left = Along * Point(0, -1);
  const int64_t Distance =
      std::max(std::abs(To.X - From.X), std::abs(To.Y - From.Y));
  if (Distance == 1)
    return formatv("M{0}L{1}", spell(edge(Start, Along) + 6.0 * Left),
                   spell(edge(End, -Along) + 6.0 * Left));
  const Point Out = edge(Start, 0.5 * Along + Left),
              In = edge(End, -0.5 * Along + Left);
  const Point Rise = Left * MostRise * (1 - 1.2 / double(Distance));
  return formatv("M{0}C{1} {2} {3}", spell(Out),
                 spell(Out + Rise + 20.0 * Along),
                 spell(In + Rise - 20.0 * Along), spell(In));
}

void Picture::draw(raw_ostream &OS) const {
  const Layout &Placed = Drawn.Placed;
  drawText(OS, {8, 18}, Drawn.Name, "title");
  drawAxes(OS);
  std::vector<bool> Relays(Placed.Tiles.size());
  for (const Route &R : Placed.Routes)
    for (const TileId Id : ArrayRef(R.Path).drop_front().drop_back())
      Relays[Id] = true;
  for (const auto &[Id, T] : llvm::enumerate(Placed.Tiles))
    if (T.Code || Relays[Id])
      drawTile(OS, T, Relays[Id]);
  for (const Route &R : Placed.Routes)
    for (const auto &[From, To] : llvm::zip(R.Path, llvm::drop_begin(R.Path)))
      OS << formatv(
          "<path class=\"route{0}\" d=\"{1}\"><title>{2}</title></path>\n",
          R.Messages == 0 ? " idle" : "",
          arrow(Placed.Tiles[From], Placed.Tiles[To]), escaped(R.Name));
}

void tb::printLayoutSvg(raw_ostream &OS, const Program &Whole,
                        ArrayRef<Test> Tests, const Machine &Target) {
  std::vector<Picture> Pictures;
  double Width = 0, Height = 0;
  for (const Test &T : Tests) {
    if (T.Placed.Tiles.empty())
      continue;
    Pictures.emplace_back(Whole, T, Target.Ranks > 1);
    Width = std::max(Width, Pictures.back().width());
    Height += Pictures.back().height();
  }
  OS << formatv(
            R"(<svg xmlns="http://www.w3.org/2000/svg" class="layout" viewBox="0 0 {0:f0} {1:f0}" width="{0:f0}" height="{1:f0}">)",
            Width, Height)
     << '\n'
     << Definitions << "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n";
  double Top = 0;
  for (const Picture &P : Pictures) {
    OS << formatv("<g transform=\"translate(0 {0:f0})\">\n", Top);
    P.draw(OS);
    OS << "</g>\n";
    Top += P.height();
  }
  OS << "</svg>\n";
}
