<system version="1">
<cpu numaid="0" affinity="0f">
<pci busid="0000:01:00.0" class="0x060400" link_speed="16 GT/s" link_width="16">
<pci busid="0000:03:00.0" class="0x030200"><gpu dev="0" sm="90"><nvlink target="0000:04:00.0" count="4"/></gpu></pci>
<pci busid="0000:04:00.0" class="0x030200"><gpu dev="1" sm="90"/></pci>
</pci>
<nic><net name="mlx5_0" dev="0" speed="200000"/></nic>
</cpu>
</system>
