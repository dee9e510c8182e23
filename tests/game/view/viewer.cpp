#include "viewer.hpp"

#include "game/view/projection.hpp"

namespace viewer {
namespace {

constexpr std::string_view viewed_prototypes = R"(
player: {type: critter, combat.max_health: 20, combat.damage: 3, items.slots: {hand: public, pocket: owner}}
villager: {type: critter, combat.max_health: 10}
stranger: {type: critter}
torch: {type: item}
door: {type: item, maps.blocks_sight: true}
sling: {type: item, combat.damage: 1, combat.range: 10, combat.projectile_speed: 10}
)";

constexpr std::string_view prototypes_without_gameplay = R"(
content.properties:
  combat.health: {of: critter, type: text, audience: public}
player: {type: critter, combat.health: rude}
)";

constexpr std::string_view viewed_art = R"(
looks:
  player:
    image: figures.png
    frame: [16, 40]
    animations:
      idle: {frames: [0]}
      walk: {frames: [1]}
      attack: {frames: [2], ms: 400}
  villager:
    image: figures.png
    frame: [16, 40]
    seat: 12
    animations:
      idle: {frames: [3]}
      work: {frames: [1]}
      dead: {frames: [4]}
  torch: {image: spot.png, light: {radius: 4, color: white}, held: torch_in_hand}
  torch_in_hand: {image: spot.png, anchor: [-10, 20]}
  door: {image: spot.png}
  sling: {image: spot.png}
  statue: {image: spot.png}
events:
  combat.hurt: {sound: thud, particles: sparks}
actions:
  dig: {sound: thud, every: 500}
sounds:
  thud: thud.wav
particles:
  sparks: {life: 300}
)";

constexpr std::string_view viewed_tileset = R"(
<tileset name='flat' tilewidth='32' tileheight='32'>
 <image source='flat.png'/>
 <tile id='2'><animation><frame tileid='2' duration='100'/><frame tileid='3' duration='300'/></animation></tile>
 <tile id='4'><properties><property name='light' type='int' value='4'/></properties></tile>
</tileset>)";

Image strip_of(int width, int height, const std::vector<Color>& colors) {
    Image image = Image::filled(width * static_cast<int>(colors.size()), height, {});
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < image.width; ++x)
            image.at(x, y) = colors.at(static_cast<std::size_t>(x / width));
    }
    return image;
}

void write_art(const strake::testing::TempFolder& folder) {
    const auto write = [&](std::string_view name, const Image& image) {
        folder.write(cat("published/", name), NullFrontend::encode(image));
    };
    Image flat = strip_of(32, 32, {white, white, red, blue, white});
    const std::array corners{red, green, yellow, blue};
    for (int y = 0; y < 32; ++y) {
        for (int x = 0; x < 32; ++x) {
            flat.at(32 + x, y) = corners.at((x < 16 ? 0U : 1U) + (y < 16 ? 0U : 2U));
        }
    }
    write("tiles/flat.png", flat);
    write("tiles/tree.png", strip_of(32, 96, {green}));
    write("figures.png", strip_of(16, 40, {red, yellow, cyan, blue, green}));
    write("spot.png", strip_of(8, 8, {green}));
    folder.write("published/tiles/flat.tsx", viewed_tileset);
    folder.write("published/art/all.yaml", viewed_art);
    folder.write("published/thud.wav", "RIFF");
}

client::Client& guest_of(online::Game& game, bool has_gameplay) {
    game.edit_content(
        "player: {type: critter, probe.for_owner: inherited}\nvillager: {type: critter}",
        has_gameplay ? viewed_prototypes : prototypes_without_gameplay);
    client::Client& guest = game.connect();
    game.await([&](client::Client::OnReply done) { guest.guest({}, std::move(done)); });
    game.until([&] { return guest.gate() == players::Gate::ready; });
    return guest;
}

}  // namespace

std::string layer(std::string_view attributes, const std::vector<Placed>& tiles,
                  std::uint32_t elsewhere) {
    std::vector<std::string> ids(map_side * map_side, cat(elsewhere));
    for (const Placed& one : tiles) {
        ids.at(CellRange::of_size(map_side, map_side).index_of(one.cell)) = cat(one.tile);
    }
    return cat("<layer ", attributes, "><data encoding='csv'>", join(ids, ","), "</data></layer>");
}

std::string wall(const std::vector<Placed>& cells) {
    return layer("name='Collision'", cells) + layer("name='Blocks sight'", cells);
}

std::string map_with(std::string_view more, std::string_view shape) {
    return cat("<map ", shape, " width='", map_side, "' height='", map_side,
               "' tilewidth='32' tileheight='32'>"
               "<tileset firstgid='1' source='../tiles/flat.tsx'/>"
               "<tileset firstgid='11' tilewidth='32' tileheight='96'>"
               "<image source='../tiles/tree.png'/></tileset>",
               layer("name='Ground'", {}, floor_tile), more, "</map>");
}

Viewing::Viewing(const Setup& setup)
    : game({.players = "start_map: field",
            .linger_seconds = 60,
            .more = !setup.has_gameplay ? "" : "  actions:\n  combat:\n  worldsim:\n"}),
      player(guest_of(game, setup.has_gameplay)),
      id(online::self(player)),
      now(game.world().run([](Job& job) { return job.now(); })),
      art(frontend, [this](const std::string& line) { warnings.push_back(line); }),
      movement(player),
      view(player, movement, art, frontend,
           {.data_folder = setup.is_local ? game.folder() / "data" : "", .fog = false}) {
    write_art(game.folder());
    frontend.renderer().resize({640, 480});
    art.open(game.folder() / "published");
    player.on_event([this](const client::ViewEvent& event) { view.on_event(event, now); });
}

Id Viewing::enter(std::string_view text, Cell at) {
    return enter_file(game.folder().write(cat("published/maps/", ++maps_written_, ".tmx"), text),
                      at);
}

Id Viewing::enter_file(const std::string& path, std::optional<Cell> at) {
    move_to(decode<Id>(admin("maps.create", {{"source", path}})), at);
    return map;
}

void Viewing::move_to(Id to, std::optional<Cell> at) {
    map = to;
    admin("critters.transfer", {{"critter", id}, {"map", map}, {"at", to_value(at)}});
    pass(1s);
}

Id Viewing::spawn(Cell at, std::string_view proto) {
    const Value made =
        admin("critters.create", {{"proto", proto}, {"map", map}, {"at", to_value(at)}});
    pass(300ms);
    return decode<Id>(made);
}

Id Viewing::give(std::string_view proto, Id holder, std::optional<Cell> at, View slot) {
    const Value made =
        admin("items.create",
              {{"proto", proto}, {"holder", holder}, {"at", to_value(at)}, {"slot", slot}});
    pass(300ms);
    return decode<Id>(made);
}

void Viewing::exchange() {
    game.call(player, "probe.actor");
    game.until([&] {
        frame();
        return view.ready();
    });
}

void Viewing::pass(Millis time) {
    exchange();
    game.world().advance(time);
    now += time;
    exchange();
}

void Viewing::frame() {
    movement.update(now);
    view.update(Rect::at({}, art.canvas().size()), now);
    art.canvas().begin_frame();
    view.draw(now);
    art.canvas().end_frame();
}

Color Viewing::color_at(Cell cell, Vec off) {
    return frontend.renderer().color_at(view.to_screen(cell) + off * view.zoom());
}

std::size_t Viewing::letters_in(Color color) {
    const TextureId letters = art.fonts().sprite(U'x', {}, false).texture;
    std::size_t vertices = 0;
    for (const NullRenderer::Batch& batch : frontend.renderer().batches()) {
        if (batch.state.texture != letters) continue;
        vertices +=
            static_cast<std::size_t>(std::ranges::count(batch.vertices, color, &Vertex::color));
    }
    return vertices / 6;
}

}  // namespace viewer
