/* An ALSA plugin that stands in for a sound card's controls, so that tests need no card.
 *
 * Each control is a file in the folder that the configuration names. The file is called NAME#N,
 * where N is the PCM device of an ELD, and the index of anything else. An ELD holds its bytes, and
 * the others hold a number. Every volume has 100 steps of 0.7 dB, from -60 dB. */

#include <alsa/asoundlib.h>
#include <alsa/control_external.h>
#include <dirent.h>

struct card {
    snd_ctl_ext_t ext;
    char folder[256];
    struct dirent **files;
    int count;
};

static const unsigned int scale[] = {SND_CTL_TLVT_DB_SCALE, 8, (unsigned int)-6000, 70};

static const char *file_name(snd_ctl_ext_t *ext, snd_ctl_ext_key_t key) {
    return ((struct card *)ext)->files[key]->d_name;
}

static FILE *open_file(snd_ctl_ext_t *ext, snd_ctl_ext_key_t key, const char *mode) {
    char path[600];
    snprintf(path, sizeof path, "%s/%s", ((struct card *)ext)->folder, file_name(ext, key));
    return fopen(path, mode);
}

static int elem_count(snd_ctl_ext_t *ext) {
    return ((struct card *)ext)->count;
}

static int elem_list(snd_ctl_ext_t *ext, unsigned int key, snd_ctl_elem_id_t *id) {
    char name[64];
    unsigned int number;
    sscanf(file_name(ext, key), "%63[^#]#%u", name, &number);
    int is_eld = strcmp(name, "ELD") == 0;
    snd_ctl_elem_id_set_name(id, name);
    snd_ctl_elem_id_set_interface(id, is_eld ? SND_CTL_ELEM_IFACE_PCM : SND_CTL_ELEM_IFACE_MIXER);
    snd_ctl_elem_id_set_device(id, is_eld ? number : 0);
    snd_ctl_elem_id_set_index(id, is_eld ? 0 : number);
    return 0;
}

static snd_ctl_ext_key_t find_elem(snd_ctl_ext_t *ext, const snd_ctl_elem_id_t *id) {
    char wanted[80];
    unsigned int number = snd_ctl_elem_id_get_device(id) + snd_ctl_elem_id_get_index(id);
    snprintf(wanted, sizeof wanted, "%s#%u", snd_ctl_elem_id_get_name(id), number);
    for (int key = 0; key < elem_count(ext); key++) {
        if (strcmp(file_name(ext, key), wanted) == 0) return key;
    }
    return SND_CTL_EXT_KEY_NOT_FOUND;
}

static int read_bytes(snd_ctl_ext_t *ext, snd_ctl_ext_key_t key, unsigned char *data, size_t most) {
    FILE *file = open_file(ext, key, "r");
    if (!file) return -ENODEV;
    int length = fread(data, 1, most, file);
    fclose(file);
    return length;
}

static int get_attribute(snd_ctl_ext_t *ext, snd_ctl_ext_key_t key, int *type, unsigned int *access,
                         unsigned int *count) {
    *type = SND_CTL_ELEM_TYPE_BOOLEAN;
    *access = SND_CTL_EXT_ACCESS_READWRITE;
    *count = 1;
    if (strstr(file_name(ext, key), "Volume#")) {
        *type = SND_CTL_ELEM_TYPE_INTEGER;
        *access |= SND_CTL_EXT_ACCESS_TLV_READ;
    } else if (strstr(file_name(ext, key), "ELD#")) {
        unsigned char eld[256];
        int length = read_bytes(ext, key, eld, sizeof eld);
        *type = SND_CTL_ELEM_TYPE_BYTES;
        *count = length < 0 ? 0 : length;
    }
    return 0;
}

static int get_integer_info(snd_ctl_ext_t *ext, snd_ctl_ext_key_t key, long *least, long *most,
                            long *step) {
    *least = 0;
    *most = 100;
    *step = 1;
    return 0;
}

static int read_integer(snd_ctl_ext_t *ext, snd_ctl_ext_key_t key, long *value) {
    char text[16] = {0};
    int length = read_bytes(ext, key, (unsigned char *)text, sizeof text - 1);
    *value = atol(text);
    return length < 0 ? length : 0;
}

/* The file is never emptied first, so a test that reads it meanwhile always finds a number. */
static int write_integer(snd_ctl_ext_t *ext, snd_ctl_ext_key_t key, long *value) {
    FILE *file = open_file(ext, key, "r+");
    if (!file) return -ENODEV;
    fprintf(file, "%-3ld", *value);
    fclose(file);
    return 1;
}

static void close_card(snd_ctl_ext_t *ext) {
    struct card *card = (struct card *)ext;
    for (int key = 0; key < card->count; key++) free(card->files[key]);
    free(card->files);
    free(card);
}

static int is_control(const struct dirent *file) {
    return strchr(file->d_name, '#') != NULL;
}

static const snd_ctl_ext_callback_t callbacks = {
    .close = close_card,
    .elem_count = elem_count,
    .elem_list = elem_list,
    .find_elem = find_elem,
    .get_attribute = get_attribute,
    .get_integer_info = get_integer_info,
    .read_bytes = read_bytes,
    .read_integer = read_integer,
    .write_integer = write_integer,
};

SND_CTL_PLUGIN_DEFINE_FUNC(files) {
    snd_config_t *entry;
    const char *folder;
    if (snd_config_search(conf, "folder", &entry) < 0 || snd_config_get_string(entry, &folder) < 0) {
        return -EINVAL;
    }
    struct card *card = calloc(1, sizeof *card);
    snprintf(card->folder, sizeof card->folder, "%s", folder);
    card->count = scandir(folder, &card->files, is_control, alphasort);
    if (card->count < 0) card->count = 0;
    card->ext.version = SND_CTL_EXT_VERSION;
    card->ext.poll_fd = -1;
    card->ext.callback = &callbacks;
    card->ext.tlv.p = scale;
    int error = snd_ctl_ext_create(&card->ext, name, mode);
    *handlep = card->ext.handle;
    return error;
}

SND_CTL_PLUGIN_SYMBOL(files);
